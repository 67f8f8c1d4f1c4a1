import { deepMarks, isMapping, isSequence, type Marks, type Path, type Value } from '../../values/index.js';

/** The outermost parts of a value that carry one of the marks. */
export function* markedPaths(value: Value, marks: Marks, path: Path = []): Iterable<Path> {
  if (value.marks & marks) {
    yield path;
  } else if (deepMarks(value) & marks) {
    for (const [step, child] of childrenOfValue(value)) yield* markedPaths(child, marks, [...path, step]);
  }
}

export function childrenOfValue(value: Value): Iterable<readonly [string | number, Value]> {
  if (isSequence(value)) return value.items.entries();
  return isMapping(value) ? value.entries : [];
}
