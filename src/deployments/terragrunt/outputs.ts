import type { Module } from '../../config/index.js';
import {
  identityOf,
  mapChildren,
  MARK,
  objectValue,
  standingFor,
  UNKNOWN,
  withMarks,
  withoutMarks,
  type Value,
} from '../../values/index.js';

/** What `terragrunt output` gives for a unit once its plan is applied. `name` tells its unknowns from other units'. */
export function appliedOutputs(module: Module, planned: ReadonlyMap<string, Value>, name: string): Value {
  const term = { kind: 'input', name: `dependency ${name}` } as const;
  // With text that could not be read, there may be outputs of any name.
  if (module.mayHaveLost('output')) return standingFor(UNKNOWN, term);
  const outputs = Array.from(module.outputs.values(), ({ name: output, sensitive }): [string, Value] => {
    const value = planned.get(output);
    // A null output is not stored, so what a reader gets depends on its mocks and its use of `try`.
    const stored = value && value.kind !== 'null' ? applied(value, name) : UNKNOWN;
    return [output, withMarks(stored, sensitive ? MARK.private : MARK.none)];
  });
  return standingFor(objectValue(new Map(outputs)), term);
}

/** After an apply, unknowns are known, though not to us. A secret is no longer sensitive, so it is marked private. */
function applied(value: Value, name: string): Value {
  const marks = value.marks & (MARK.sensitive | MARK.private) ? MARK.private : MARK.none;
  if (value.kind !== 'unknown') {
    return withMarks(withoutMarks(mapChildren(value, (child) => applied(child, name))), marks);
  }
  const identity = identityOf(value);
  return withMarks(
    identity === undefined ? UNKNOWN : standingFor(UNKNOWN, { kind: 'input', name: `${name} ${identity}` }),
    marks,
  );
}
