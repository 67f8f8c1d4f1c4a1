import type { Module, VariableSet } from '../../config/index.js';
import type { Diagnostic } from '../../diagnostics/index.js';
import { undeclaredInput } from '../messages/variables.js';

/** The entries of variable files that no variable declares. */
export function undeclaredInputs(module: Module, variableSets: readonly VariableSet[]): Diagnostic[] {
  return variableSets.flatMap(({ values }) =>
    [...values].flatMap(([name, raw]) =>
      raw.origin === 'file' && !module.variables.has(name) && !module.mayHaveLost(name)
        ? [undeclaredInput(raw.attribute, module.variables.keys())]
        : [],
    ),
  );
}
