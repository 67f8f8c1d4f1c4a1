import { isInstanceKey, type Import, type Module, type Resource } from '../../config/index.js';
import type { Diagnostic, Range } from '../../diagnostics/index.js';
import { moduleOfTarget, referencesIn, type ImportVertex, type ResourceVertex } from '../../graph/index.js';
import { callsOf, keyedElements, traversalsOf, type Expression } from '../../hcl/index.js';
import type { InstanceKey } from '../../plan/index.js';
import { nestedAttributeType } from '../../providers/index.js';
import {
  convert,
  describeValue,
  isPrimitiveType,
  isSecret,
  isWhollyKnown,
  MARK,
  types,
  UNKNOWN,
  type Value,
} from '../../values/index.js';
import { markedRepetition } from '../messages/expansion.js';
import { knownOnlyAfterApply } from '../messages/first-plan.js';
import * as messages from '../messages/imports.js';
import { wrongValueType } from '../messages/values.js';
import { forEachProblem, keyFrom } from '../scope/expansion.js';
import type { Frame } from '../scope/frame.js';
import { waitsForApply } from '../scope/until-apply.js';
import type { Walk } from '../scope/walk.js';

export function visitImport(outer: Frame, { block, node }: ImportVertex): void {
  const { walk } = outer;
  const { to } = block;
  const module = moduleOfTarget(node, to);
  const target = module && to.resource && walk.graph.find(module, 'resource', to.resource.address);
  const checksTarget = walk.planning || walk.dialect.checksImportTargets;
  if (!target && !checksTarget) return;
  if (target && module === node && checksTarget) checkReadsOwnTarget(outer, block, target.resource);
  const frames = expandImport(outer, block);
  if (!target && isSurelyAbsent(outer, block)) reportAbsentTarget(outer, block, module?.module, frames.length > 0);
  for (const frame of frames) {
    if (block.id) checkId(frame, block.id);
    if (block.identity && target) checkIdentity(frame, block.identity, target);
    if (checksTarget) checkKeys(frame, block, target?.resource);
  }
}

function reportAbsentTarget(frame: Frame, block: Import, module: Module | undefined, hasElements: boolean): void {
  const { to, forEach } = block;
  const { planning, dialect } = frame.walk;
  const key = to.resource?.key;
  const isInRoot = to.modules.length === 0;
  // A plan can write the configuration that is missing, but only for a single instance in the root module.
  if (!planning && isInRoot && !key && !forEach) return;
  const isKeyedByEach = dialect.checksImportTargets && isInRoot && key !== undefined && traversalsOf(key).length > 0;
  if (isKeyedByEach && hasElements) frame.report(messages.undeclaredTargetOfEach(to, module));
  else if (!isKeyedByEach || planning) frame.report(messages.undeclaredTarget(to, module));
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
    const own = referencesIn([expression], frame.walk.dialect).find(
      (reference) => reference.kind === 'resource' && reference.address === target.address,
    );
    if (own) frame.report(messages.readsOwnTarget(argument, target.address, own.range));
  }
}

function expandImport(frame: Frame, { forEach }: Import): Frame[] {
  if (!forEach) return [frame];
  const value = frame.evaluate(forEach);
  const problem = collectionProblem(frame, value, forEach);
  if (problem) frame.report(problem, forEach);
  const isPutOff = !frame.walk.planning && frame.walk.dialect.checksImportTargets && !isWhollyKnown(value);
  const elements = problem || isPutOff || frame.errors > 0 ? undefined : keyedElements(value);
  if (!elements || !frame.walk.reserve(elements.length)) return [];
  return elements.map(([eachKey, eachValue]) => frame.within({ eachKey, eachValue, eachSource: forEach }));
}

/** Unlike a resource's, an import's `for_each` also takes a tuple, and its elements must be known as well. */
function collectionProblem(frame: Frame, value: Value, forEach: Expression): Diagnostic | undefined {
  const { planning, dialect, inputs } = frame.walk;
  const { range } = forEach;
  if (!dialect.checksImportTargets && value.type.kind !== 'tuple') return forEachProblem(frame, value, forEach);
  const isStrict = !dialect.checksImportTargets;
  if (value.kind === 'null' ? isStrict : isPrimitiveType(value.type)) {
    return messages.badImportCollection(value, range);
  }
  if (value.marks & MARK.sensitive && isStrict) return markedRepetition('for_each', 'sensitive', range);
  if (value.marks & MARK.ephemeral && planning) return markedRepetition('for_each', 'ephemeral', range);
  return waitsForApply(value) ? knownOnlyAfterApply('for_each', range, inputs) : undefined;
}

function checkId(frame: Frame, expression: Expression): void {
  const problem = idProblem(frame.walk, frame.evaluate(expression), expression.range);
  if (problem) frame.report(problem, expression);
}

function idProblem({ planning, dialect, inputs }: Walk, given: Value, range: Range): Diagnostic | undefined {
  const id = convert(given, types.string);
  if (id.kind === 'failure') return wrongValueType('id', id, range);
  if (id.kind === 'null') return messages.badImportValue('id', 'null', range);
  if (waitsForApply(given)) return knownOnlyAfterApply('import id', range, inputs);
  if (isSecret(id) && !dialect.checksImportTargets) return messages.badImportValue('id', describeValue(id), range);
  const isEmpty = id.kind === 'string' && id.value === '';
  return isEmpty && (planning || dialect.checksImportTargets)
    ? messages.badImportValue('id', 'empty', range)
    : undefined;
}

function checkIdentity(frame: Frame, expression: Expression, { resource, schemas }: ResourceVertex): void {
  const schema = schemas?.provider?.identitySchema(resource.type);
  const given = frame.evaluate(expression);
  const identity = schema ? convert(given, nestedAttributeType('single', schema)) : UNKNOWN;
  const { range } = expression;
  if (identity.kind === 'failure') frame.report(wrongValueType('identity', identity, range), expression);
  else if (given.kind === 'null') frame.report(messages.badImportValue('identity', 'null', range), expression);
  else if (waitsForApply(given)) {
    frame.report(knownOnlyAfterApply('import identity', range, frame.walk.inputs), expression);
  }
}

function readKey(frame: Frame, key: Expression): Value {
  if (!frame.walk.dialect.checksImportTargets) return frame.evaluate(key);
  const strangers = [...callsOf(key), ...traversalsOf(key).filter(({ root }) => root !== 'each')];
  for (const stranger of strangers) frame.report(messages.keyNotFromEach(stranger));
  return strangers.length > 0 ? UNKNOWN : frame.evaluate(key);
}

function checkKeys(frame: Frame, block: Import, target: Resource | undefined): void {
  const { to } = block;
  const keys: InstanceKey[] = [];
  for (const expression of [...to.modules.map(({ key }) => key), to.resource?.key]) {
    const value = expression && readKey(frame, expression);
    if (value?.kind === 'unknown') return;
    if (expression && value && (isSecret(value) || !isInstanceKey(value))) {
      frame.report((isSecret(value) ? messages.secretTargetKey : messages.badTargetKey)(expression.range), expression);
      return;
    }
    keys.push(keyFrom(value));
  }
  if (!target) return;
  const kind = target.repetition?.kind;
  const wanted = kind === 'count' ? 'number' : kind === 'for_each' ? 'string' : 'undefined';
  if (typeof keys.at(-1) !== wanted) frame.report(messages.wrongKindOfKey(target, to.range));
  else if (frame.walk.planning) {
    frame.walk.imported.push({ frame, target: to, keys });
    const module = to.modules.map(({ name }, at) => ({ name, key: keys[at] }));
    frame.walk.imports.push({
      block,
      to: { module, mode: 'managed', type: target.type, name: target.name, key: keys.at(-1) },
    });
  }
}
