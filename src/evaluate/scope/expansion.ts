import type { Repetition } from '../../config/index.js';
import { LIMITS, type Diagnostic } from '../../diagnostics/index.js';
import type { Expression } from '../../hcl/index.js';
import { describeKey, type InstanceKey } from '../../plan/index.js';
import {
  convert,
  isCollectionType,
  MARK,
  nullValue,
  num,
  numberValue,
  objectValue,
  sortedEntries,
  stringValue,
  tupleValue,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  type Num,
  type Value,
} from '../../values/index.js';
import * as messages from '../messages/expansion.js';
import { knownOnlyAfterApply } from '../messages/first-plan.js';
import { withoutDeprecation } from './deprecation.js';
import type { Context, Frame } from './frame.js';
import { waitsForApply } from './until-apply.js';

export interface Member extends Pick<Context, 'countIndex' | 'eachKey' | 'eachValue'> {
  readonly key: InstanceKey;
}

export interface Expansion {
  readonly repetition: Repetition | undefined;
  /** When false, the members are not the real instances: there is one to check in their place, or none. */
  readonly known: boolean;
  /** False when there may be no instance at all. */
  readonly certain: boolean;
  readonly members: readonly Member[];
}

/** The instances, or a reason why there is no list of them. */
type Outcome = readonly Member[] | 'unknown' | 'too-many' | 'invalid';

/** When the reference tools need to know the instances. */
type Needed = 'on-load' | 'on-plan' | 'on-apply';

const LARGEST_COUNT = num.fromBigInt(2n ** 63n - 1n);
const ONLY: readonly Member[] = [{ key: undefined }];
const SINGLE: Expansion = { repetition: undefined, known: true, certain: true, members: ONLY };

/** Checks a block's `count`, `for_each` or `enabled`, and says which instances to walk. */
export function expand(frame: Frame, repetition: Repetition | undefined, needed: Needed = 'on-plan'): Expansion {
  if (!repetition) return SINGLE;
  const { kind, expression } = repetition;
  const { walk } = frame;
  const errors = frame.errors;
  // `validate` does not so much as read `enabled`.
  const isRead = walk.planning || kind !== 'enabled';
  const isOfResource = frame.context.configuring !== undefined;
  const isLenient = !walk.planning && kind === 'for_each' && isOfResource && walk.dialect.overlooksFailedForEach;
  const value = isRead ? withoutDeprecation(frame, frame.evaluate(expression, isLenient), expression) : UNKNOWN;
  const outcome = frame.errors > errors ? 'invalid' : READERS[kind](frame, value, expression);
  if (!walk.planning && (needed !== 'on-load' || typeof outcome === 'string')) {
    return { repetition, known: false, certain: true, members: [standIn(repetition, UNKNOWN)] };
  }
  if (outcome === 'invalid') return { repetition, known: false, certain: false, members: [] };
  if (outcome === 'unknown') {
    if (needed !== 'on-apply' && waitsForApply(value)) {
      frame.report(knownOnlyAfterApply(kind, expression.range, walk.inputs), expression);
    }
  } else if (outcome !== 'too-many' && walk.reserve(outcome.length)) {
    return { repetition, known: true, certain: true, members: outcome };
  } else {
    frame.report(messages.tooManyInstances(kind, expression.range));
    walk.leaveUnchecked(`Each instance of ${frame.context.address}`, messages.CHECKED_ONCE, expression.range);
  }
  return { repetition, known: false, certain: outcome !== 'unknown', members: [standIn(repetition, value)] };
}

/** The frame in which one instance's body is evaluated. */
export function enter(frame: Frame, { repetition, known, certain }: Expansion, member: Member): Frame {
  if (!repetition) return frame;
  const { key, countIndex, eachKey, eachValue } = member;
  const suffix = known || repetition.kind === 'enabled' ? describeKey(key) : '[*]';
  return frame.within({
    address: frame.context.address + suffix,
    certain: frame.context.certain && certain,
    countIndex,
    eachKey,
    eachValue,
    eachSource: repetition.expression,
  });
}

export function keyFrom(value: Value | undefined): InstanceKey {
  if (value?.kind === 'string') return value.value;
  return value?.kind === 'number' ? num.toFloat(value.value) : undefined;
}

/** What a reference to the whole block gives, from the value of each member. */
export function collect({ repetition, known, members }: Expansion, values: readonly Value[]): Value {
  if (!known) return UNKNOWN;
  if (repetition?.kind === 'count') return tupleValue(values);
  if (repetition?.kind !== 'for_each') return values[0] ?? nullValue();
  return objectValue(new Map(members.map(({ key }, index) => [String(key), values[index] ?? UNKNOWN])));
}

function standIn({ kind }: Repetition, collection: Value): Member {
  if (kind === 'enabled') return { key: undefined };
  if (kind === 'count') return { key: undefined, countIndex: unknownValue(types.number) };
  const { type } = collection;
  const eachValue = isCollectionType(type) ? unknownValue(type.element) : UNKNOWN;
  return { key: undefined, eachKey: unknownValue(types.string), eachValue };
}

function readCount(frame: Frame, given: Value, expression: Expression): Outcome {
  const refuse = (diagnostic: Diagnostic): Outcome => {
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
  if (num.compare(value.value, LIMITS.instances.most) > 0) return 'too-many';
  return Array.from({ length: num.toFloat(value.value) }, (_, key) => ({ key, countIndex: numberValue(key) }));
}

function isCount(count: Num): boolean {
  return num.isInteger(count) && num.sign(count) >= 0 && num.compare(count, LARGEST_COUNT) <= 0;
}

function readForEach(frame: Frame, value: Value, expression: Expression): Outcome {
  const problem = forEachProblem(frame, value, expression);
  if (problem) {
    frame.report(problem, expression);
    return 'invalid';
  }
  if (value.kind === 'map' || value.kind === 'object') {
    if (value.entries.size > LIMITS.instances.most) return 'too-many';
    return sortedEntries(value).map(([key, eachValue]) => ({ key, eachKey: stringValue(key), eachValue }));
  }
  if (value.kind !== 'set' || value.hasUnknown) return 'unknown';
  if (value.items.length > LIMITS.instances.most) return 'too-many';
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

function readEnabled(frame: Frame, given: Value, expression: Expression): Outcome {
  const value = convert(given, types.bool);
  if (value.kind === 'unknown') return 'unknown';
  if (value.kind === 'bool') return value.value ? ONLY : [];
  frame.report(messages.badEnabled(given, expression.range), expression);
  return 'invalid';
}

const READERS = { count: readCount, for_each: readForEach, enabled: readEnabled };
