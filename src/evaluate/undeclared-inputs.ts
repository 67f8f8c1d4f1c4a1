import type { Module, RawInput, VariableSet } from '../config/index.js';
import { startOf, type Diagnostic } from '../diagnostics/index.js';
import { undeclaredInput } from './messages/variables.js';

const FLAG = startOf('<--var>');

/** The values that no variable declares. The environment is shared with other programs, so it may hold any. */
export function undeclaredInputs(module: Module, variableSets: readonly VariableSet[]): Diagnostic[] {
  return variableSets.flatMap(({ values }) =>
    [...values]
      .filter(([name, raw]) => !isFromEnvironment(raw) && !module.variables.has(name) && !module.mayHaveLost(name))
      .map(([name, raw]) =>
        undeclaredInput(name, module.variables.keys(), raw.origin === 'file' ? raw.attribute.nameRange : FLAG),
      ),
  );
}

function isFromEnvironment(raw: RawInput): boolean {
  return raw.origin === 'file' ? raw.mayBeUndeclared === true : raw.origin === 'environment';
}
