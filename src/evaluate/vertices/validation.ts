import type { ConditionBlock, Variable } from '../../config/index.js';
import { placeKey, type Range } from '../../diagnostics/index.js';
import { referencesIn, type ValidationVertex } from '../../graph/index.js';
import { convert, MARK, types } from '../../values/index.js';
import { badRuleResult, ruleFailed, secretMessage } from '../messages/conditions.js';
import { writtenValueOf } from '../provenance/origins.js';
import type { Frame } from '../scope/frame.js';
import { asMessage, noteOpenCondition } from './conditions.js';
import { refusing } from './variable.js';

/** Runs a variable's rules. A value that breaks one goes no further, so that one mistake makes one message. */
export function visitValidation(outer: Frame, { variable }: ValidationVertex): void {
  const frame = outer.within({ validating: variable.name });
  const subject = writtenValueOf(frame, variable)?.given?.range ?? variable.header;
  for (const rule of variable.rules) checkRule(frame, variable, rule, subject);
  // Under a harness nothing reads the value but the test's assertions.
  if (frame.errors > 0 && !frame.walk.inputs.harness) {
    frame.visit.keep(() => frame.module.variables.delete(variable.name));
  }
}

function checkRule(frame: Frame, variable: Variable, rule: ConditionBlock, subject: Range): void {
  const errors = frame.errors;
  const result = frame.evaluate(rule.condition);
  const givenMessage = frame.evaluate(rule.message);
  if (frame.errors > errors) return;
  if (result.kind === 'unknown') {
    noteOpenCondition(frame, rule, result);
    return;
  }
  const passed = convert(result, types.bool);
  if (passed.kind !== 'bool') {
    frame.report(badRuleResult(result, rule.condition.range), rule.condition);
    return;
  }
  // `validate` lets a rule wait until its message is known too.
  if (passed.value || (givenMessage.kind === 'unknown' && !frame.stage.knowsVariables)) return;
  const message = asMessage(frame, rule, givenMessage);
  const refused = MARK.ephemeral | (frame.walk.dialect.refusesSensitiveRuleMessages ? MARK.sensitive : MARK.none);
  if (message.marks & refused) frame.report(secretMessage(message, rule.message.range, true));
  const problem = { ...ruleFailed(variable, rule, message, subject), identity: placeKey(rule.header) };
  const readsOnlyItself = referencesIn([rule.condition], frame.walk.dialect).every(
    (reference) => reference.kind === 'variable' && reference.name === variable.name,
  );
  frame.report(readsOnlyItself ? refusing(frame, variable, problem) : problem, rule.condition);
}
