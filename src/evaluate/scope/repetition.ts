import type { Repetition } from '../../config/index.js';
import { LIMITS, type Diagnostic } from '../../diagnostics/index.js';
import type { Expression } from '../../hcl/index.js';
import {
  convert,
  MARK,
  num,
  numberValue,
  sortedEntries,
  stringValue,
  types,
  withMarks,
  type Num,
  type Value,
} from '../../values/index.js';
import * as messages from '../messages/expansion.js';
import type { Member } from './context.js';
import { withoutDeprecation } from './deprecation.js';
import type { Frame } from './frame.js';

/** The instances, or a reason why there is no list of them. */
type MembersOrReason = readonly Member[] | 'unknown' | 'too-many' | 'invalid';

export interface RepetitionRead {
  readonly value: Value;
  readonly outcome: MembersOrReason;
}

const LARGEST_COUNT = num.fromBigInt(2n ** 63n - 1n);

/** Evaluates and checks a `count`, `for_each` or `enabled`. */
export function readRepetition(frame: Frame, { kind, expression }: Repetition, isLenient = false): RepetitionRead {
  const errors = frame.errors;
  const value = withoutDeprecation(frame, frame.evaluate(expression, isLenient), expression);
  return { value, outcome: frame.errors > errors ? 'invalid' : READERS[kind](frame, value, expression) };
}

function readCount(frame: Frame, given: Value, expression: Expression): MembersOrReason {
  const refuse = (diagnostic: Diagnostic): MembersOrReason => {
    frame.report(diagnostic, expression);
    return 'invalid';
  };
  const { range } = expression;
  const value = convert(given, types.number);
  if (value.kind === 'failure') return refuse(messages.repetitionOfWrongType('count', given, range));
  if (value.marks & MARK.ephemeral && frame.walk.dialect.rejectsEphemeralCount) {
    return refuse(messages.markedRepetition('count', 'ephemeral', range));
  }
  if (value.kind === 'unknown') return 'unknown';
  if (value.kind !== 'number' || !isCount(value.value)) return refuse(messages.badCount(value, range));
  if (num.compare(value.value, mostInstances(frame)) > 0) return 'too-many';
  return Array.from({ length: num.toFloat(value.value) }, (_, key) => ({ key, countIndex: numberValue(key) }));
}

/** Against a state, one instance among thousands may be the one that is destroyed. */
function mostInstances({ walk }: Frame): number {
  return LIMITS[walk.state === 'unknown' ? 'instances' : 'comparedInstances'].most;
}

function isCount(count: Num): boolean {
  return num.isInteger(count) && num.sign(count) >= 0 && num.compare(count, LARGEST_COUNT) <= 0;
}

export function readForEach(frame: Frame, value: Value, expression: Expression): MembersOrReason {
  const problem = forEachProblem(frame, value, expression);
  if (problem) {
    frame.report(problem, expression);
    return 'invalid';
  }
  if (value.kind === 'map' || value.kind === 'object') {
    if (value.entries.size > mostInstances(frame)) return 'too-many';
    return sortedEntries(value).map(([key, eachValue]) => ({ key, eachKey: stringValue(key), eachValue }));
  }
  if (value.kind !== 'set' || value.hasUnknown) return 'unknown';
  if (value.items.length > mostInstances(frame)) return 'too-many';
  return value.items.flatMap((item) =>
    item.kind === 'string' ? [{ key: item.value, eachKey: item, eachValue: withMarks(item, value.marks) }] : [],
  );
}

export function forEachProblem(frame: Frame, value: Value, { range }: Expression): Diagnostic | undefined {
  const { kind } = value.type;
  if (value.marks & MARK.sensitive) return messages.markedRepetition('for_each', 'sensitive', range);
  if (value.marks & MARK.ephemeral) return messages.markedRepetition('for_each', 'ephemeral', range);
  const iterable = kind === 'map' || kind === 'object' || kind === 'set' || kind === 'dynamic';
  if (value.kind === 'null' || !iterable) return messages.badForEach(value, range);
  if (value.kind !== 'set' || (value.hasUnknown && !frame.walk.dialect.checksPartlyUnknownSets)) return undefined;
  const stranger = value.items.find((item) => item.kind !== 'string' && item.kind !== 'unknown');
  return stranger && messages.badForEachMember(stranger, range, frame.walk.dialect);
}

function readEnabled(frame: Frame, given: Value, expression: Expression): MembersOrReason {
  const value = convert(given, types.bool);
  if (value.kind === 'unknown') return 'unknown';
  if (value.kind === 'bool') return value.value ? [{ key: undefined }] : [];
  frame.report(messages.badEnabled(given, expression.range), expression);
  return 'invalid';
}

const READERS = { count: readCount, for_each: readForEach, enabled: readEnabled };
