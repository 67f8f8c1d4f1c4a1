import type { Module, Resource, Target } from '../../config/index.js';
import { didYouMean, error, textOf, type Diagnostic, type Range } from '../../diagnostics/index.js';
import type { Call, Traversal } from '../../hcl/index.js';
import { describeValue, type Value } from '../../values/index.js';

const NO_TARGET = 'Configuration for import target does not exist';
const BAD_TARGET = "Invalid import 'to' expression";

function invalid(summary: string, detail: string, subject: Range): Diagnostic {
  return error('invalid-import', summary, detail, subject);
}

export function undeclaredTarget({ range, resource }: Target, module: Module | undefined): Diagnostic {
  const hint = resource && module ? didYouMean(resource.address, module.resources.keys()) : '';
  const detail = `No resource block declares ${textOf(range)}. Add one, or have a plan generate it.${hint}`;
  return error('missing-import-target', NO_TARGET, detail, range);
}

export function undeclaredTargetOfEach(target: Target, module: Module | undefined): Diagnostic {
  return { ...undeclaredTarget(target, module), summary: BAD_TARGET };
}

export function readsOwnTarget(argument: string, address: string, subject: Range): Diagnostic {
  return invalid(
    `Invalid ${argument} argument`,
    `This reads ${address}, which exists only once it is imported.`,
    subject,
  );
}

export function badImportCollection(value: Value, subject: Range): Diagnostic {
  const detail = `An import's "for_each" needs a list, set or map, but this is ${describeValue(value)}.`;
  return error('invalid-repetition', 'Invalid for_each argument', detail, subject);
}

export function badImportValue(argument: 'id' | 'identity', flaw: string, subject: Range): Diagnostic {
  const detail = `"${argument}" must name an existing object when planning, but this is ${flaw}.`;
  return invalid(`Invalid import ${argument} argument`, detail, subject);
}

export function badTargetKey(subject: Range): Diagnostic {
  return invalid('Invalid address', 'An instance key must be a string or a whole number.', subject);
}

export function keyNotFromEach(part: Call | Traversal): Diagnostic {
  const detail = 'A key in "to" can read only each.key and each.value. Work this value into the for_each instead.';
  return invalid(part.kind === 'call' ? 'Function calls not allowed' : 'Unknown variable', detail, part.range);
}

export function secretTargetKey(subject: Range): Diagnostic {
  return invalid(
    'Invalid index expression',
    'Instance keys are shown and saved, so this one cannot be a secret.',
    subject,
  );
}

export function wrongKindOfKey({ address, repetition }: Resource, subject: Range): Diagnostic {
  const needs = {
    count: 'sets "count", so it needs a number as its key',
    for_each: 'sets "for_each", so it needs a string as its key',
  };
  const rule =
    repetition && repetition.kind !== 'enabled' ? needs[repetition.kind] : 'has one instance, so it takes no key';
  return invalid(BAD_TARGET, `${address} ${rule}.`, subject);
}
