import type { Import, Resource } from '../../config/index.js';
import { moduleOfTarget, referencesIn, type ImportVertex, type ResourceVertex } from '../../graph/index.js';
import type { Expression } from '../../hcl/index.js';
import { nestedAttributeType } from '../../providers/index.js';
import { convert, isPrimitiveType, MARK, types, UNKNOWN, type Value } from '../../values/index.js';
import { elementsOf } from '../body/decode.js';
import { keyFrom, type InstanceKey } from '../expansion.js';
import type { Frame } from '../frame.js';
import { knownOnlyAfterApply, markedRepetition } from '../messages/expansion.js';
import * as messages from '../messages/imports.js';
import { waitsForApply } from '../until-apply.js';

export function visitImport(outer: Frame, { block, node }: ImportVertex): void {
  const { walk } = outer;
  const { to } = block;
  const module = moduleOfTarget(node, to);
  const target = module && to.resource && walk.graph.find(module, 'resource', to.resource.address);
  const checksTarget = walk.planning || walk.dialect.checksImportTargets;
  // Only in the root module can a plan write the configuration that is missing.
  if (!target && checksTarget && (walk.planning || to.modules.length > 0) && isSurelyAbsent(outer, block)) {
    outer.report(messages.undeclaredTarget(to, module?.module));
  }
  if (!target && !checksTarget) return;
  if (target && module === node && checksTarget) checkReadsOwnTarget(outer, block, target.resource);
  for (const frame of expandImport(outer, block)) {
    if (block.id) checkId(frame, block.id);
    if (block.identity && target) checkIdentity(frame, block.identity, target);
    if (checksTarget) checkKeys(frame, block, target?.resource);
  }
}

function isSurelyAbsent({ module: { node } }: Frame, { to }: Import): boolean {
  let current = node;
  for (const { name } of to.modules) {
    const child = current.children.get(name);
    if (!child) return !current.module.calls.has(name) && !current.module.mayHaveLost(name);
    current = child;
  }
  const { address = '' } = to.resource ?? {};
  return !current.module.resources.has(address) && !current.module.mayHaveLost(address.split('.').at(-1) ?? '');
}

function checkReadsOwnTarget(frame: Frame, { id, identity, forEach }: Import, target: Resource): void {
  for (const [argument, expression] of [
    ['import id', id],
    ['import identity', identity],
    ['for_each', forEach],
  ] as const) {
    const own = referencesIn([expression], frame.walk.dialect).some(
      (reference) => reference.kind === 'resource' && reference.address === target.address,
    );
    if (own && expression) frame.report(messages.readsOwnTarget(argument, target.address, expression.range));
  }
}

/** Unlike a resource's, an import's `for_each` also takes a list or tuple. */
function expandImport(frame: Frame, { forEach }: Import): Frame[] {
  if (!forEach) return [frame];
  const { walk } = frame;
  const value = frame.evaluate(forEach);
  const strict = walk.planning || !walk.dialect.checksImportTargets;
  if (isPrimitiveType(value.type) || (value.kind === 'null' && strict)) {
    frame.report(messages.badImportCollection(value, forEach.range), forEach);
  } else if (value.marks & MARK.sensitive && strict) {
    frame.report(markedRepetition('for_each', 'sensitive', forEach.range));
  } else if (walk.planning && waitsForApply(value) && (value.kind === 'unknown' || value.kind === 'set')) {
    frame.report(knownOnlyAfterApply('for_each', forEach.range, true), forEach);
  }
  const elements = frame.errors > 0 ? undefined : elementsOf(value);
  if (!elements || !walk.reserve(elements.length)) return [];
  return elements.map(([eachKey, eachValue]) => frame.within({ eachKey, eachValue, eachSource: forEach }));
}

function checkId(frame: Frame, expression: Expression): void {
  const { planning, dialect } = frame.walk;
  const given = frame.evaluate(expression);
  const id = convert(given, types.string);
  const { range } = expression;
  if (id.kind === 'failure') frame.report(messages.wrongImportType('id', id, range), expression);
  else if (id.kind === 'null') frame.report(messages.badImportValue('id', 'null', range), expression);
  else if (waitsForApply(given))
    frame.report(messages.badImportValue('id', 'not known until apply', range), expression);
  else if (id.marks & MARK.sensitive && !dialect.checksImportTargets)
    frame.report(messages.badImportValue('id', 'sensitive', range));
  else if (id.kind === 'string' && id.value === '' && (planning || dialect.checksImportTargets)) {
    frame.report(messages.badImportValue('id', 'empty', range), expression);
  }
}

function checkIdentity(frame: Frame, expression: Expression, { resource, schemas }: ResourceVertex): void {
  const schema = schemas?.provider?.identitySchema(resource.type);
  const given = frame.evaluate(expression);
  const identity = schema ? convert(given, nestedAttributeType('single', schema)) : UNKNOWN;
  const { range } = expression;
  if (identity.kind === 'failure') frame.report(messages.wrongImportType('identity', identity, range), expression);
  else if (given.kind === 'null') frame.report(messages.badImportValue('identity', 'null', range), expression);
  else if (waitsForApply(given))
    frame.report(messages.badImportValue('identity', 'not known until apply', range), expression);
}

function checkKeys(frame: Frame, { to }: Import, target: Resource | undefined): void {
  const keys: InstanceKey[] = [];
  for (const expression of [...to.modules.map(({ key }) => key), to.resource?.key]) {
    const value: Value | undefined = expression && frame.evaluate(expression);
    if (value?.kind === 'unknown') return;
    const key = keyFrom(value);
    if (expression && key === undefined) {
      frame.report(messages.badTargetKey(expression.range), expression);
      return;
    }
    keys.push(key);
  }
  if (!target) return;
  const kind = target.repetition?.kind;
  const wanted = kind === 'count' ? 'number' : kind === 'for_each' ? 'string' : 'undefined';
  if (typeof keys.at(-1) !== wanted) frame.report(messages.wrongKindOfKey(target, to.range));
  else if (frame.walk.planning) frame.walk.imported.push({ frame, target: to, keys });
}
