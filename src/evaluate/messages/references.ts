import type { Module, ModuleReference, NamedReference, ResourceReference } from '../../config/index.js';
import {
  didYouMean,
  error,
  listOf,
  nearestName,
  quote,
  suggest,
  textOf,
  type Diagnostic,
  type Range,
  type SpellingHint,
} from '../../diagnostics/index.js';
import type { Traversal } from '../../hcl/index.js';
import { describeKey, type InstanceKey } from '../../plan/index.js';

export function undeclaredVariable({ name, range }: NamedReference, module: Module): Diagnostic {
  const { hint, fix } = suggest(name, module.variables.keys(), range);
  const elsewhere = module.locals.has(name) ? ` There is a local value of that name: local.${name}.` : '';
  const detail = `This module has no variable ${quote(name)} block.${elsewhere || hint}`;
  return error('undeclared-variable', 'Reference to undeclared input variable', detail, range, {
    fix: elsewhere ? undefined : fix,
  });
}

export function undeclaredLocal({ name, range }: NamedReference, module: Module): Diagnostic {
  const { hint, fix } = suggest(name, module.locals.keys(), range);
  const elsewhere = module.variables.has(name) ? ` There is a variable of that name: var.${name}.` : '';
  const detail = `No locals block in this module defines ${quote(name)}.${elsewhere || hint}${subtractionHint(name, module)}`;
  return error('undeclared-local', 'Reference to undeclared local value', detail, range, {
    fix: elsewhere ? undefined : fix,
  });
}

function subtractionHint(name: string, module: Module): string {
  const isSubtraction = name.includes('-') && module.locals.has(name.slice(0, name.lastIndexOf('-')));
  return isSubtraction ? ' To subtract, put spaces around the minus sign.' : '';
}

export function undeclaredModule({ name, range }: ModuleReference, module: Module): Diagnostic {
  const call = { ...range, end: range.start + textOf(range).indexOf(name, 'module'.length) + name.length };
  const { hint, fix } = suggest(name, module.calls.keys(), call);
  const detail = `This module has no module ${quote(name)} block.${hint}`;
  return error('undeclared-module', 'Reference to undeclared module', detail, range, { fix });
}

const BLOCK_TYPES = { managed: 'resource', data: 'data', ephemeral: 'ephemeral', action: 'action', list: 'list' };

export function undeclaredResource(
  reference: ResourceReference,
  module: Module,
  iterators: Iterable<string> = [],
): Diagnostic {
  const { mode, type, name, range } = reference;
  const { hint, fix } = suggestResource(reference, module);
  const inScope = hint || didYouMean(type, [...iterators, 'var', 'local', 'module', 'data', 'each', 'count']);
  const detail = `This module has no ${BLOCK_TYPES[mode]} ${quote(type)} ${quote(name)} block.${inScope}`;
  return error('undeclared-resource', 'Reference to undeclared resource', detail, range, { fix });
}

/** The same names under another mode, as when `data.` is forgotten; else a near name of that type; else a near type. */
function suggestResource({ mode, type, name, address, range }: ResourceReference, module: Module): SpellingHint {
  const all = [...module.resources.values()];
  const twin = all.find((each) => each.type === type && each.name === name);
  const ofType = all.filter((each) => each.mode === mode && each.type === type);
  const named = all.filter((each) => each.mode === mode && each.name === name);
  if (!twin && ofType.length > 0) {
    return suggest(
      name,
      ofType.map((each) => each.name),
      { ...range, end: range.start + address.length },
    );
  }
  const nearType = nearestName(
    type,
    named.map((each) => each.type),
  );
  const meant = twin ?? named.find((each) => each.type === nearType);
  if (!meant) return { hint: '', fix: undefined };
  const edits = [{ range: { ...range, end: range.start + address.length }, text: meant.address }];
  const fix = { description: `Change ${address} to ${meant.address}`, edits, automatic: false };
  return { hint: ` Did you mean ${meant.address}?`, fix: textOf(range).startsWith(address) ? fix : undefined };
}

export function undeclaredAction(reference: ResourceReference, module: Module): Diagnostic {
  return { ...undeclaredResource(reference, module), summary: 'action_trigger actions references non-existent action' };
}

export function missingActionInstance({ address }: ResourceReference, key: InstanceKey, subject: Range): Diagnostic {
  const detail = `There is no instance ${address}${describeKey(key)}. Check the key against that action's count or for_each.`;
  return error('invalid-instance-key', 'Reference to non-existent action instance', detail, subject);
}

function misplaced(summary: string, detail: string, subject: Range): Diagnostic {
  return error('misplaced-reference', summary, detail, subject);
}

export function actionAsValue(subject: Range): Diagnostic {
  return misplaced(
    'Invalid reference',
    'An action has no value. Name it only in the "actions" of an action_trigger.',
    subject,
  );
}

export function callerOutOfPlace(subject: Range): Diagnostic {
  const detail = '"caller" is known only in an action, where it is the resource that triggers the action.';
  return misplaced('Invalid "caller" reference', detail, subject);
}

export function selfOutOfPlace(subject: Range): Diagnostic {
  const detail = '"self" is known only in a resource\'s provisioner, connection and postcondition blocks.';
  return misplaced('Invalid "self" reference', detail, subject);
}

export function countWithoutCount(subject: Range): Diagnostic {
  const detail =
    'count.index is known only inside a block that sets "count". Add that, or use each.key under "for_each".';
  return misplaced('Reference to "count" in non-counted context', detail, subject);
}

export function eachWithoutForEach(name: string, subject: Range): Diagnostic {
  const summary =
    name === 'key' ? 'Reference to "each" in context without for_each' : 'each.value cannot be used in this context';
  return misplaced(summary, `each.${name} is known only inside a block that sets "for_each".`, subject);
}

export function scopedResource(address: string, check: string, subject: Range): Diagnostic {
  const detail = `${address} belongs to check ${quote(check)} and is known only there. Move it out to use it here.`;
  return misplaced('Reference to scoped resource', detail, subject);
}

export function unknownFixedAttribute({ kind, name, range }: NamedReference, names: readonly string[]): Diagnostic {
  const root = textOf(range).startsWith('tofu') ? 'tofu' : kind;
  const { hint, fix } = suggest(name, names, range);
  const detail = `There is no ${root}.${name}, only ${listOf(names.map((each) => `${root}.${each}`))}.${hint}`;
  return error('unsupported-attribute', `Invalid "${root}" attribute`, detail, range, { fix });
}

export function typeNameAsValue({ root, range }: Traversal): Diagnostic {
  const detail = `${quote(root)} is a type, which cannot stand here. Put it in quotes if it is text.`;
  return error('invalid-reference', 'Unknown variable', detail, range);
}

export function selfReferencingLocal(name: string, subject: Range): Diagnostic {
  return error('cycle', 'Self-referencing local value', `local.${name} cannot be worked out from itself.`, subject);
}

export function selfReferentialBlock(address: string, subject: Range): Diagnostic {
  const detail = `The arguments of ${address} cannot read ${address}, not even another of its instances.`;
  return error('cycle', 'Self-referential block', detail, subject);
}

export function instancesInCycle(address: string, subject: Range): Diagnostic {
  const detail = `Each instance of ${address} would wait for all the others. Instances of one block cannot be put in order this way.`;
  return error('cycle', `Cycle: ${address}`, detail, subject);
}

export function unexpectedInstanceKey({ address, range }: ResourceReference): Diagnostic {
  const detail = `${address} sets neither "count" nor "for_each", so it takes no key. Remove the brackets.`;
  return error('invalid-instance-key', 'Unexpected resource instance key', detail, range);
}

export function missingInstanceKey(
  { address, range }: ResourceReference,
  repetition: 'count' | 'for_each',
): Diagnostic {
  const example = repetition === 'count' ? `[0] or ${address}[count.index]` : `["key"] or ${address}[each.key]`;
  const detail = `${address} sets ${quote(repetition)}, so say which instance is meant, as in ${address}${example}.`;
  return error('invalid-instance-key', 'Missing resource instance key', detail, range);
}

export function countAttribute(address: string, subject: Range): Diagnostic {
  const detail = `A resource has no "count" attribute. Write length(${address}) for the number of its instances.`;
  return error('unsupported-attribute', 'Invalid resource count attribute', detail, subject);
}

export function dependsOnAttribute(subject: Range): Diagnostic {
  const fix = { description: `Remove ${textOf(subject)}`, edits: [{ range: subject, text: '' }], automatic: true };
  const detail = 'depends_on names whole objects, and not their attributes. Remove this part.';
  return error('invalid-meta-argument', 'Invalid depends_on reference', detail, subject, { fix });
}

export function dependsOnAction(subject: Range): Diagnostic {
  const detail = 'Nothing can wait for an action. Depend on the resource that triggers it.';
  return error('invalid-meta-argument', 'Invalid depends_on Action Reference', detail, subject);
}
