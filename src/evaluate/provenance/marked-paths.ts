import { deepMarks, isMapping, isSequence, type Marks, type Path, type Value } from '../../values/index.js';

/** The outermost parts of a value that carry one of the marks. */
export function* markedParts(value: Value, marks: Marks, path: Path = []): Iterable<{ path: Path; part: Value }> {
  if (value.marks & marks) {
    yield { path, part: value };
  } else if (deepMarks(value) & marks) {
    for (const [step, child] of childrenOfValue(value)) yield* markedParts(child, marks, [...path, step]);
  }
}

export function childrenOfValue(value: Value): Iterable<readonly [string | number, Value]> {
  if (isSequence(value)) return value.items.entries();
  return isMapping(value) ? value.entries : [];
}
