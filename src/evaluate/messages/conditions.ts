import type { ConditionBlock, Variable } from '../../config/index.js';
import { error, warning, type Diagnostic, type Range } from '../../diagnostics/index.js';
import { describeValue, isSecret, MARK, type Value } from '../../values/index.js';

const FAILURE_TITLES = {
  'resource precondition': 'Resource precondition failed',
  'resource postcondition': 'Resource postcondition failed',
  'output precondition': 'Module output value precondition failed',
  assertion: 'Check block assertion failed',
};

export type ConditionKind = keyof typeof FAILURE_TITLES;

/** The only value that these quote is the author's message, which `textOfMessage` holds back if it is secret. */
const DISCREET = { mayQuotePrivate: false };

/** The author's own message, where it can be shown. */
export function textOfMessage(message: Value): string {
  if (isSecret(message)) return 'The condition is false. Its error message is not shown, since it holds a secret.';
  return message.kind === 'string' ? message.value.trim() : 'The condition is false.';
}

export function conditionFailed(kind: ConditionKind, message: Value, subject: Range): Diagnostic {
  const detail = textOfMessage(message);
  if (kind === 'assertion') return warning('check-failed', FAILURE_TITLES[kind], detail, subject, DISCREET);
  return error('condition-failed', FAILURE_TITLES[kind], detail, subject, DISCREET);
}

export function ruleFailed({ name }: Variable, rule: ConditionBlock, message: Value, subject: Range): Diagnostic {
  const related = [{ message: `The rule of var.${name} is here`, range: rule.condition.range }];
  return error('variable-rule-failed', 'Invalid value for variable', textOfMessage(message), subject, {
    ...DISCREET,
    related,
  });
}

function notTrueOrFalse(summary: string, result: Value, subject: Range): Diagnostic {
  return error(
    'invalid-rule',
    summary,
    `A condition must be true or false, but this is ${describeValue(result)}.`,
    subject,
  );
}

export function badConditionResult(result: Value, subject: Range): Diagnostic {
  return notTrueOrFalse('Invalid condition result', result, subject);
}

export function badRuleResult(result: Value, subject: Range): Diagnostic {
  return notTrueOrFalse('Invalid variable validation result', result, subject);
}

export function badErrorMessage(message: Value, subject: Range): Diagnostic {
  const detail = `An error message must be a known string, but this is ${describeValue(message)}.`;
  return error('invalid-rule', 'Invalid error message', detail, subject);
}

export function secretMessage(message: Value, subject: Range, refused: boolean): Diagnostic {
  const mark = message.marks & MARK.ephemeral ? 'ephemeral' : 'sensitive';
  const detail = `This message holds a value that is ${mark}, so nobody will get to read it. Leave that value out.`;
  const diagnostic = warning('invalid-rule', `Error message refers to ${mark} values`, detail, subject);
  return refused ? { ...diagnostic, severity: 'error' } : diagnostic;
}
