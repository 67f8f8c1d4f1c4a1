import { MARK, type MappingValue, type Marks, type SequenceValue, type UnknownValue, type Value } from './value.js';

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

/** Whether the value or some part of it is private. */
export function holdsPrivate(value: Value): boolean {
  return (deepMarks(value) & MARK.private) !== MARK.none;
}

/** What a container holds directly. Nothing for any other value. */
export function childValues(value: Value): readonly Value[] {
  if (isSequence(value)) return value.items;
  return isMapping(value) ? [...value.entries.values()] : [];
}

/** The child at one key or position. A set has neither, so it gives nothing. */
export function childAt(value: Value | undefined, step: string | number): Value | undefined {
  if (value === undefined || value.kind === 'set') return undefined;
  if (isMapping(value)) return value.entries.get(String(step));
  return isSequence(value) && typeof step === 'number' ? value.items[step] : undefined;
}

/** Whether each unknown in the value passes a test. */
export function everyUnknown(value: Value, test: (unknown: UnknownValue) => boolean): boolean {
  if (value.kind === 'unknown') return test(value);
  return isWhollyKnown(value) || childValues(value).every((child) => everyUnknown(child, test));
}

/** The reasons why the value and its parts are deprecated, each once. */
export function deprecationsOf(value: Value): string[] {
  if (!(deepMarks(value) & MARK.deprecated)) return [];
  return [...new Set([...(value.deprecations ?? []), ...childValues(value).flatMap(deprecationsOf)])];
}

/** False for a set whose unknown members may turn out to be the same as others. */
export function hasKnownLength(value: SequenceValue | MappingValue): boolean {
  return value.kind !== 'set' || !value.hasUnknown || value.items.length === 1;
}

/** True of an argument that is left out, which is null, and of a type of block of which there is none. */
export function isAbsent(value: Value | undefined): boolean {
  return value === undefined || value.kind === 'null' || (isContainer(value) && value.size === 0);
}

/** What a container holds directly, each with its key or position. */
export function childEntries(value: Value): [string | number, Value][] {
  if (isMapping(value)) return [...value.entries];
  return isSequence(value) ? [...value.items.entries()] : [];
}

/** The known strings of a value, at any depth. */
export function stringsIn(value: Value): string[] {
  return value.kind === 'string' ? [value.value] : childValues(value).flatMap(stringsIn);
}
