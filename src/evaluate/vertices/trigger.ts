import type { ResourceReference } from '../../config/index.js';
import { referenceOf, type TriggerVertex } from '../../graph/index.js';
import { asTraversal, type Expression } from '../../hcl/index.js';
import { convert, types, waitsForApply } from '../../values/index.js';
import { knownOnlyAfterApply } from '../messages/first-plan.js';
import { missingActionInstance, undeclaredAction } from '../messages/references.js';
import { wrongValueType } from '../messages/values.js';
import { addressKeyFrom, enter } from '../scope/expansion.js';
import type { Frame } from '../scope/frame.js';

/** Checks that the actions which a resource triggers exist. The loader has checked how they are written. */
export function validateTrigger(frame: Frame, { trigger, node: { module } }: TriggerVertex): void {
  for (const expression of trigger.actions) {
    const action = actionIn(frame, expression);
    if (!action || module.resources.has(action.address) || module.mayHaveLost(action.name)) continue;
    frame.report(undeclaredAction(action, module));
  }
}

export function planTrigger(outer: Frame, { resource, trigger }: TriggerVertex): void {
  const expansion = outer.module.resources.get(resource.address)?.expansion;
  for (const frame of expansion?.members.map((member) => enter(outer, expansion, member)) ?? []) {
    if (trigger.condition && !holds(frame, trigger.condition)) continue;
    for (const expression of trigger.actions) checkInstance(frame, expression);
  }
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
