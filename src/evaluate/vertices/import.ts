import type { Import } from '../../config/index.js';
import type { Diagnostic } from '../../diagnostics/index.js';
import { moduleOfTarget, referencesIn, type ImportVertex, type ResourceVertex } from '../../graph/index.js';
import { keyedElements, traversalsOf, type Expression } from '../../hcl/index.js';
import { isPrimitiveType, isWhollyKnown, MARK, UNKNOWN, waitsForApply, type Value } from '../../values/index.js';
import { markedRepetition } from '../messages/expansion.js';
import { knownOnlyAfterApply } from '../messages/first-plan.js';
import * as messages from '../messages/imports.js';
import type { Frame } from '../scope/frame.js';
import { forEachProblem } from '../scope/repetition.js';
import { checkId, checkIdentity, readTarget } from './import-arguments.js';

export function validateImport(outer: Frame, { block }: ImportVertex): void {
  const { to, forEach } = block;
  const { checksImportTargets } = outer.walk.dialect;
  const target = targetOf(outer, block);
  if (!target && !checksImportTargets) return;
  if (checksImportTargets) checkReadsOwnTarget(outer, block, target);
  const collection = forEach && readCollection(outer, forEach);
  const isPutOff = checksImportTargets && collection !== undefined && !isWhollyKnown(collection);
  const frames = isPutOff ? [] : framesOf(outer, block, collection);
  // A plan can write the configuration that is missing, but only for a single instance in the root module.
  const mayBeGenerated = !outer.module.caller && to.modules.length === 0 && !to.resource?.key && !forEach;
  const isReached = frames.length > 0 || !isKeyedByEach(outer, block);
  if (!target && !mayBeGenerated && isReached) reportAbsentTarget(outer, block, frames);
  for (const frame of frames) {
    if (block.id) checkId(frame, block.id, checksImportTargets);
    if (block.identity && target) checkIdentity(frame, block.identity, target);
    if (checksImportTargets) readTarget(frame, block, target?.resource);
  }
}

export function planImport(outer: Frame, { block }: ImportVertex): void {
  const { forEach } = block;
  const target = targetOf(outer, block);
  checkReadsOwnTarget(outer, block, target);
  const collection = forEach && readCollection(outer, forEach);
  if (forEach && collection && collection.marks & MARK.ephemeral) {
    outer.report(markedRepetition('for_each', 'ephemeral', forEach.range), forEach);
  }
  const frames = framesOf(outer, block, collection);
  if (!target) reportAbsentTarget(outer, block, frames);
  for (const frame of frames) {
    const id = block.id && checkId(frame, block.id, true);
    if (block.identity && target) checkIdentity(frame, block.identity, target);
    const to = readTarget(frame, block, target?.resource);
    if (to) frame.visit.keep(() => frame.walk.imports.push({ block, to, id }));
  }
}

function targetOf({ walk, module }: Frame, { to }: Import): ResourceVertex | undefined {
  const node = moduleOfTarget(module.node, to);
  return node && to.resource && walk.graph.find(node, 'resource', to.resource.address);
}

function isKeyedByEach({ walk }: Frame, { to }: Import): boolean {
  const key = to.modules.length === 0 ? to.resource?.key : undefined;
  return walk.dialect.checksImportTargets && key !== undefined && traversalsOf(key).length > 0;
}

function reportAbsentTarget(frame: Frame, block: Import, elements: readonly Frame[]): void {
  if (!isSurelyAbsent(frame, block)) return;
  const message =
    elements.length > 0 && isKeyedByEach(frame, block) ? messages.undeclaredTargetOfEach : messages.undeclaredTarget;
  frame.report(message(block.to, moduleOfTarget(frame.module.node, block.to)?.module));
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

function checkReadsOwnTarget(
  frame: Frame,
  { id, identity, forEach }: Import,
  target: ResourceVertex | undefined,
): void {
  if (target?.node !== frame.module.node) return;
  for (const [argument, expression] of [
    ['import id', id],
    ['import identity', identity],
    ['for_each', forEach],
  ] as const) {
    const own = referencesIn([expression], frame.walk.dialect).find(
      (reference) => reference.kind === 'resource' && reference.address === target.name,
    );
    if (own) frame.report(messages.readsOwnTarget(argument, target.name, own.range));
  }
}

/** Unknown when it is refused. */
function readCollection(frame: Frame, forEach: Expression): Value {
  const value = frame.evaluate(forEach);
  const problem = collectionProblem(frame, value, forEach);
  if (problem) frame.report(problem, forEach);
  return problem ? UNKNOWN : value;
}

function framesOf(frame: Frame, { forEach }: Import, collection: Value | undefined): Frame[] {
  if (!collection) return [frame];
  const elements = frame.errors > 0 ? undefined : keyedElements(collection);
  if (!elements || !frame.walk.reserve(elements.length)) return [];
  return elements.map(([eachKey, eachValue]) => frame.within({ eachKey, eachValue, eachSource: forEach }));
}

/** Unlike a resource's, an import's `for_each` also takes a tuple, and its elements must be known as well. */
function collectionProblem(frame: Frame, value: Value, forEach: Expression): Diagnostic | undefined {
  const { dialect, state } = frame.walk;
  const { range } = forEach;
  if (!dialect.checksImportTargets && value.type.kind !== 'tuple') return forEachProblem(frame, value, forEach);
  const isStrict = !dialect.checksImportTargets;
  if (value.kind === 'null' ? isStrict : isPrimitiveType(value.type)) {
    return messages.badImportCollection(value, range);
  }
  if (value.marks & MARK.sensitive && isStrict) return markedRepetition('for_each', 'sensitive', range);
  return waitsForApply(value) ? knownOnlyAfterApply('for_each', range, state) : undefined;
}
