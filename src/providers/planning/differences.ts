import {
  childAt,
  childEntries,
  childValues,
  isAbsent,
  isContainer,
  isSamePrimitive,
  type Value,
} from '../../values/index.js';
import type { PriorObject } from '../provider.js';

export interface Likeness {
  /** Says whether an unknown on either side is no change. */
  unknownsMatch(before: Value, after: Value): boolean;
  /** The older SDK stores an empty or zero value for an argument that is not set, where its plan has null. */
  readonly isNullLikeZero: boolean;
}

export function isAlike(before: Value, after: Value, likeness: Likeness): boolean {
  if (before.kind === 'unknown' || after.kind === 'unknown') return likeness.unknownsMatch(before, after);
  if (before.kind === 'null' || after.kind === 'null') {
    return before.kind === after.kind || (likeness.isNullLikeZero && isZero(before) && isZero(after));
  }
  if (!isContainer(before)) return isSamePrimitive(before, after);
  const [was, is] = [childValues(before), childValues(after)];
  if (before.kind !== after.kind || was.length !== is.length) return false;
  if (before.kind === 'set') {
    return (
      was.every((member) => is.some((other) => isAlike(member, other, likeness))) &&
      is.every((other) => was.some((member) => isAlike(member, other, likeness)))
    );
  }
  return childEntries(before).every(([step, part]) => {
    const other = childAt(after, step);
    return other !== undefined && isAlike(part, other, likeness);
  });
}

/** Whether the two are one value, or unknowns that stand for the same thing. */
export function standsForSame(before: Value, after: Value, prior: PriorObject): boolean {
  return before === after || (before.kind === 'unknown' && after.kind === 'unknown' && prior.isSame(before, after));
}

function isZero(value: Value): boolean {
  return isAbsent(value) || ('value' in value && (value.value === '' || value.value === 0 || value.value === false));
}
