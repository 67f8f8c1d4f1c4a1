import type { MappingValue, Marks, SequenceValue, Value } from './value.js';

export function isSequence(value: Value): value is SequenceValue {
  return value.kind === 'tuple' || value.kind === 'list' || value.kind === 'set';
}

export function isMapping(value: Value): value is MappingValue {
  return value.kind === 'object' || value.kind === 'map';
}

export function isContainer(value: Value): value is SequenceValue | MappingValue {
  return 'size' in value;
}

export function isWhollyKnown(value: Value): boolean {
  return isContainer(value) ? !value.hasUnknown : value.kind !== 'unknown';
}

/** Whether some part is unknown to us although a real plan might know it. */
export function holdsUnknownToUs(value: Value): boolean {
  return isContainer(value) ? value.hasUnknownToUs : value.kind === 'unknown' && !value.untilApply;
}

/** The marks of the value and of everything inside it. */
export function deepMarks(value: Value): Marks {
  return isContainer(value) ? value.marks | value.nestedMarks : value.marks;
}

/** False for a set whose unknown members may turn out to be the same as others. */
export function hasKnownLength(value: SequenceValue | MappingValue): boolean {
  return value.kind !== 'set' || !value.hasUnknown || value.items.length === 1;
}
