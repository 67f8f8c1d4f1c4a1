import type { ResourceReference } from '../../config/index.js';
import { cycle, labelOf, linksOf, referenceOf, shortestPath, type TriggerVertex } from '../../graph/index.js';
import { asTraversal, type Expression } from '../../hcl/index.js';
import { convert, types, UNKNOWN, waitsForApply, type Value } from '../../values/index.js';
import { knownOnlyAfterApply } from '../messages/first-plan.js';
import { missingActionInstance, undeclaredAction } from '../messages/references.js';
import { actionCycle } from '../messages/triggers.js';
import { wrongValueType } from '../messages/values.js';
import { addressKeyFrom, enter } from '../scope/expansion.js';
import type { Frame } from '../scope/frame.js';

/** Checks that the actions which a resource triggers exist, and fit it. The loader has checked how they are written. */
export function validateTrigger(frame: Frame, vertex: TriggerVertex): void {
  const { trigger, node } = vertex;
  for (const expression of trigger.actions) {
    const action = actionIn(frame, expression);
    if (!action || node.module.mayHaveLost(action.name)) continue;
    if (node.module.resources.has(action.address)) checkCaller(asCaller(frame, vertex, UNKNOWN), action);
    else frame.report(undeclaredAction(action, node.module));
  }
}

export function planTrigger(outer: Frame, vertex: TriggerVertex): void {
  const { resource, trigger } = vertex;
  const planned = outer.module.resources.get(resource.address);
  if (!planned) return;
  for (const member of planned.expansion.members) {
    const frame = asCaller(
      enter(outer, planned.expansion, member),
      vertex,
      planned.instances.get(member.key)?.value ?? UNKNOWN,
    );
    if (member === planned.expansion.members[0]) {
      for (const expression of trigger.actions) checkOrder(frame, vertex, expression);
    }
    if (trigger.condition && !holds(frame, trigger.condition)) continue;
    for (const expression of trigger.actions) checkInstance(frame, expression);
  }
}

/** A frame in which the triggering resource is in sight. */
function asCaller(frame: Frame, { node, resource }: TriggerVertex, value: Value): Frame {
  const vertex = frame.walk.graph.find(node, 'resource', resource.address);
  return vertex ? frame.within({ self: { vertex, value } }) : frame;
}

/** What an action reads of its `caller` must be an attribute of this resource. */
function checkCaller(frame: Frame, { address }: ResourceReference): void {
  const action = frame.walk.graph.find(frame.module.node, 'resource', address);
  frame.checkReferences(action?.schemas?.layout.traversals.filter(({ root }) => root === 'caller') ?? []);
}

/** A resource waits for the actions that run before it, whatever their condition, so those cannot wait for it. */
function checkOrder(frame: Frame, { node, resource, trigger }: TriggerVertex, expression: Expression): void {
  const { graph, dialect } = frame.walk;
  const runsBefore = trigger.events.some((event) => event === 'before_create' || event === 'before_update');
  const action = graph.find(node, 'resource', actionIn(frame, expression)?.address ?? '');
  const owner = graph.find(node, 'resource', resource.address);
  const path = runsBefore && action && owner ? shortestPath(graph, action, owner) : [];
  if (!action || !owner || path.length === 0) return;
  const waiting = { from: labelOf(owner), to: labelOf(action), reference: expression.range };
  const found = cycle([...linksOf(graph, path, owner), waiting], expression.range);
  frame.report(actionCycle(found, !dialect.hasReorderedActions));
}

function holds(frame: Frame, condition: Expression): boolean {
  const given = frame.evaluate(condition);
  const value = convert(given, types.bool);
  if (value.kind === 'failure') frame.report(wrongValueType('condition', value, condition.range), condition);
  else if (waitsForApply(given)) {
    frame.report(knownOnlyAfterApply('condition', condition.range, frame.walk.state), condition);
  }
  return value.kind === 'bool' && value.value;
}

function actionIn(frame: Frame, expression: Expression): ResourceReference | undefined {
  const traversal = asTraversal(expression.kind === 'index' ? expression.collection : expression);
  const reference = traversal && referenceOf(traversal, frame.walk.dialect);
  return reference?.kind === 'resource' && reference.mode === 'action' ? reference : undefined;
}

function checkInstance(frame: Frame, expression: Expression): void {
  const action = actionIn(frame, expression);
  const planned = action && frame.module.resources.get(action.address);
  if (!action || !planned?.expansion.known) return;
  const [step] = action.rest;
  const given =
    expression.kind === 'index' ? frame.evaluate(expression.key) : step?.kind === 'index' ? step.key : undefined;
  if (given?.kind === 'unknown') return;
  const key = addressKeyFrom(frame, given);
  if (!planned.instances.has(key)) {
    frame.report(missingActionInstance(action, key, expression.range));
  }
}
