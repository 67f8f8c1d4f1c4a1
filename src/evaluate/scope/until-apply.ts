import { holdsUnknownToUs, isWhollyKnown, mapChildren, type Value } from '../../values/index.js';

/** The value with every unknown in it declared unknown to a real plan as well. */
export function untilApply(value: Value): Value {
  if (!holdsUnknownToUs(value)) return value;
  return value.kind === 'unknown' ? { ...value, untilApply: true } : mapChildren(value, untilApply);
}

/** Whether the value is not known, and only applying would make it so. */
export function waitsForApply(value: Value): boolean {
  return !isWhollyKnown(value) && !holdsUnknownToUs(value);
}

/** Conversion makes new unknowns, which would otherwise forget why the old ones were unknown. */
export function keepingUntilApply(original: Value, converted: Value): Value {
  return waitsForApply(original) ? untilApply(converted) : converted;
}
