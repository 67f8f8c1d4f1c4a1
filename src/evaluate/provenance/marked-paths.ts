import { childEntries, deepMarks, type Marks, type Path, type Value } from '../../values/index.js';

/** The outermost parts of a value that carry one of the marks. */
export function* markedParts(value: Value, marks: Marks, path: Path = []): Iterable<{ path: Path; part: Value }> {
  if (value.marks & marks) {
    yield { path, part: value };
  } else if (deepMarks(value) & marks) {
    for (const [step, child] of childEntries(value)) yield* markedParts(child, marks, [...path, step]);
  }
}
