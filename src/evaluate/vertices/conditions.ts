import type { ConditionBlock } from '../../config/index.js';
import type { CheckVertex } from '../../graph/index.js';
import { traversalsOf } from '../../hcl/index.js';
import { convert, MARK, types, type UnknownValue, type Value } from '../../values/index.js';
import * as messages from '../messages/conditions.js';
import type { Frame } from '../scope/frame.js';

/** Evaluates a precondition, postcondition or assertion. False when it fails or cannot be evaluated. */
export function checkCondition(frame: Frame, rule: ConditionBlock, kind: messages.ConditionKind): boolean {
  const errors = frame.errors;
  const result = frame.evaluate(rule.condition);
  const message = readMessage(frame, rule);
  if (frame.errors > errors) return false;
  const passed = convert(result, types.bool);
  if (result.kind === 'unknown') {
    noteOpenCondition(frame, rule, result);
    return true;
  }
  if (passed.kind !== 'bool') {
    frame.report(messages.badConditionResult(result, rule.condition.range), rule.condition);
    return false;
  }
  if (passed.value) return true;
  if (message.marks & (MARK.sensitive | MARK.ephemeral)) {
    frame.report(messages.secretMessage(message, rule.message.range, false));
  }
  frame.report({ ...messages.conditionFailed(kind, message, rule.condition.range), isGuard: true }, rule.condition);
  return false;
}

export function noteOpenCondition(
  { walk, visit, context }: Frame,
  { condition }: ConditionBlock,
  result: UnknownValue,
): void {
  const { address, check } = context;
  visit.keep(() => walk.openConditions.push({ address, check, range: condition.range, untilApply: result.untilApply }));
}

/** `validate` evaluates a resource's conditions for their own mistakes, and ignores what they come to. */
export function evaluateOnly(frame: Frame, { condition, message }: ConditionBlock): void {
  frame.evaluate(condition);
  frame.evaluate(message);
}

/** Of an assertion, `validate` evaluates only the message. */
export function validateCheck(outer: Frame, { check }: CheckVertex): void {
  const frame = outer.within({ check: check.name });
  for (const rule of check.assertions) {
    frame.checkReferences(traversalsOf(rule.condition));
    readMessage(frame, rule);
  }
}

export function planCheck(outer: Frame, { check }: CheckVertex): void {
  const frame = outer.within({ check: check.name });
  for (const rule of check.assertions) checkCondition(frame, rule, 'assertion');
}

function readMessage(frame: Frame, rule: ConditionBlock): Value {
  return asMessage(frame, rule, frame.evaluate(rule.message));
}

export function asMessage(frame: Frame, rule: ConditionBlock, given: Value): Value {
  const text = convert(given, types.string);
  if (text.kind !== 'failure' && text.kind !== 'null') return text;
  frame.report(messages.badErrorMessage(given, rule.message.range));
  return given;
}
