import type { Repetition } from '../../config/index.js';
import { describeKey, type InstanceKey } from '../../plan/index.js';
import {
  boolValue,
  childValues,
  convert,
  deepMarks,
  isCollectionType,
  isContainer,
  keysOfUnknown,
  MARK,
  nullValue,
  num,
  objectValue,
  operandsIn,
  resultOfForm,
  termOf,
  tupleValue,
  types,
  UNKNOWN,
  unknownValue,
  waitsForApply,
  withMarks,
  type Value,
} from '../../values/index.js';
import * as messages from '../messages/expansion.js';
import { knownOnlyAfterApply } from '../messages/first-plan.js';
import type { Expansion, Member } from './context.js';
import { failedValue } from './failure.js';
import type { Frame, Needed } from './frame.js';
import { forEachProblem, readForEach, readRepetition, type RepetitionRead } from './repetition.js';

const SINGLE: Expansion = { repetition: undefined, known: true, certain: true, members: [{ key: undefined }] };

/** `validate` walks a block once, unless its instances are needed to load the configuration. */
export function checkRepetition(frame: Frame, repetition: Repetition | undefined, needed: Needed): Expansion {
  if (!repetition) return SINGLE;
  const { kind } = repetition;
  const isOfResource = frame.context.configuring !== undefined;
  const isLenient = kind === 'for_each' && isOfResource && frame.walk.dialect.overlooksFailedForEach;
  // `validate` does not so much as read `enabled`.
  const read = kind === 'enabled' ? undefined : readRepetition(frame, repetition, isLenient);
  if (needed === 'on-load' && read && typeof read.outcome !== 'string') return expansionOf(frame, repetition, read);
  return { repetition, known: false, certain: true, members: [anyMember(repetition, UNKNOWN)] };
}

export function expandInstances(frame: Frame, repetition: Repetition | undefined, needed: Needed): Expansion {
  if (!repetition) return SINGLE;
  const { kind, expression } = repetition;
  const read = readRepetition(frame, repetition);
  if (read.outcome === 'unknown' && needed !== 'on-apply' && waitsForApply(read.value)) {
    frame.report(knownOnlyAfterApply(kind, expression.range, frame.walk.state), expression);
  }
  return (read.outcome === 'unknown' && toggled(frame, repetition, read.value)) || expansionOf(frame, repetition, read);
}

/** A comparison must tell a key that is added from one that is lost, also where it is unknown whether there are any. */
function toggled(frame: Frame, repetition: Repetition, value: Value): Expansion | undefined {
  const { state, inputs } = frame.walk;
  if (repetition.kind !== 'for_each' || state === 'unknown' || inputs.harness || deepMarks(value)) return undefined;
  const term = termOf(value);
  const isMadeSet = term?.kind === 'call' && term.name === 'toset';
  const [condition, ...branches] = operandsIn('conditional', isMadeSet ? term.args[0] : value) ?? [];
  const emptyAt = branches.findIndex((branch) => isContainer(branch) && childValues(branch).length === 0);
  const written = branches[1 - emptyAt];
  if (!condition || !written) return undefined;
  const collection = isMadeSet || value.type.kind === 'set' ? convert(written, types.set(types.string)) : written;
  if (collection.kind === 'failure' || forEachProblem(frame, collection, repetition.expression)) return undefined;
  const members = readForEach(frame, collection, repetition.expression);
  if (
    typeof members === 'string' ||
    deepMarks(collection) & MARK.private ||
    members.length === 0 ||
    !frame.walk.reserve(members.length)
  ) {
    return undefined;
  }
  const existsIf = emptyAt === 1;
  const source = resultOfForm('conditional', [condition, boolValue(existsIf), boolValue(!existsIf)], UNKNOWN);
  return { repetition, known: false, certain: false, members, source, toggle: { condition, existsIf } };
}

function expansionOf(frame: Frame, repetition: Repetition, { value, outcome }: RepetitionRead): Expansion {
  if (outcome === 'invalid') {
    return { repetition, known: false, certain: false, members: [], source: failedValue(frame, repetition.expression) };
  }
  if (typeof outcome !== 'string' && frame.walk.reserve(outcome.length)) {
    const expansion = { repetition, known: true, certain: true, members: outcome };
    if (!(value.marks & MARK.private)) return expansion;
    for (const { key } of outcome) if (typeof key === 'string') frame.walk.privateKeys.add(key);
    return { ...expansion, members: outcome.map(privateMember), isPrivate: true };
  }
  if (outcome !== 'unknown') {
    const subject = repetition.expression.range;
    frame.report(messages.tooManyInstances(repetition.kind, subject));
    const what = `Each instance of ${frame.context.address}`;
    frame.visit.unchecked.push({ what, reason: messages.CHECKED_ONCE, subject, failed: false });
  }
  return {
    repetition,
    known: false,
    certain: outcome !== 'unknown',
    members: [anyMember(repetition, value)],
    source: value,
  };
}

function privateMember({ key, countIndex, eachKey, eachValue }: Member): Member {
  const marked = (value: Value | undefined): Value | undefined => value && withMarks(value, MARK.private);
  return { key, countIndex: marked(countIndex), eachKey: marked(eachKey), eachValue: marked(eachValue) };
}

/** The frame in which one instance's body is evaluated. */
export function enter(frame: Frame, { repetition, known, certain }: Expansion, member: Member): Frame {
  if (!repetition) return frame;
  const { key, countIndex, eachKey, eachValue } = member;
  const suffix = known || key !== undefined || repetition.kind === 'enabled' ? describeKey(key) : '[*]';
  return frame.within({
    address: frame.context.address + suffix,
    certain: frame.context.certain && certain,
    countIndex,
    eachKey,
    eachValue,
    eachSource: repetition.expression,
  });
}

/** A key that goes into an address, where reports must blank it if it is private. */
export function addressKeyFrom({ walk }: Frame, value: Value | undefined): InstanceKey {
  if (value?.kind === 'string' && value.marks & MARK.private) walk.privateKeys.add(value.value);
  return keyFrom(value);
}

export function keyFrom(value: Value | undefined): InstanceKey {
  if (value?.kind === 'string') return value.value;
  return value?.kind === 'number' ? num.toFloat(value.value) : undefined;
}

/** What a reference to the whole block gives, from the value of each member. */
export function collect(expansion: Expansion, values: readonly Value[]): Value {
  return withMarks(containerOf(expansion, values), expansion.isPrivate ? MARK.private : MARK.none);
}

function containerOf(expansion: Expansion, values: readonly Value[]): Value {
  const { repetition, known, members, source, toggle } = expansion;
  if (toggle) {
    const branches = [containerOf({ ...expansion, known: true, toggle: undefined }, values), objectValue(new Map())];
    return resultOfForm(
      'conditional',
      [toggle.condition, ...(toggle.existsIf ? branches : branches.reverse())],
      UNKNOWN,
    );
  }
  if (!known) {
    if (!source) return UNKNOWN;
    if (repetition?.kind === 'enabled') {
      return resultOfForm('conditional', [source, values[0] ?? UNKNOWN, nullValue()], UNKNOWN);
    }
    return resultOfForm('instances', [keysOfUnknown(source), tupleValue(values)], UNKNOWN);
  }
  if (repetition?.kind === 'count') return tupleValue(values);
  if (repetition?.kind !== 'for_each') return values[0] ?? nullValue();
  return objectValue(new Map(members.map(({ key }, index) => [String(key), values[index] ?? UNKNOWN])));
}

function anyMember({ kind }: Repetition, collection: Value): Member {
  if (kind === 'enabled') return { key: undefined };
  if (kind === 'count') {
    return { key: undefined, countIndex: resultOfForm('count.index', [collection], unknownValue(types.number)) };
  }
  const { type } = collection;
  const eachValue = isCollectionType(type) ? unknownValue(type.element) : UNKNOWN;
  return {
    key: undefined,
    eachKey: resultOfForm('each.key', [collection], unknownValue(types.string)),
    eachValue: resultOfForm('each.value', [collection], eachValue),
  };
}
