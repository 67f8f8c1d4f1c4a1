import type { Module, VariableSet } from '../../config/index.js';
import { nearestName, type Diagnostic, type Range } from '../../diagnostics/index.js';
import { linesAround } from '../snippets.js';

interface Inputs {
  readonly module: Module;
  readonly variableSets: readonly VariableSet[];
  /** Those of reading the variable files and flags. */
  readonly diagnostics: readonly Diagnostic[];
}

/** `name =` or `"name":`, with what leads up to it on its line. */
const BEFORE_VALUE = /^[\s{]*"?([\w-]+)"?\s*[=:]/;

/**
 * Where the inputs of a root that takes secrets may hold one that the walk never sees as such:
 * under a misspelt name, on a line that does not parse, or in a flag that does not.
 */
export function secretsInInputs(inputs: Inputs, diagnostics: readonly Diagnostic[]): Range[] {
  const variables = [...inputs.module.variables.values()];
  const harmless = variables.filter(({ sensitive, ephemeral, broken }) => !sensitive && !ephemeral && !broken);
  if (harmless.length === variables.length) return [];
  const harmlessNames = new Set(harmless.map(({ name }) => name));
  const harmlessLabels = new Set(harmless.map(({ name }) => `<value for var.${name}>`));
  const entries = inputs.variableSets
    .flatMap(({ values }) => [...values])
    .flatMap(([name, raw]) =>
      raw.origin === 'file' && !harmlessNames.has(name) ? raw.attribute.expression.range : [],
    );
  const flags = diagnostics
    .map(({ subject }) => subject.file)
    .filter(({ path }) => path.startsWith('<') && !harmlessLabels.has(path))
    .map((file) => ({ file, start: 0, end: file.text.length }));
  const names = variables.map(({ name }) => name);
  return [...entries, ...flags, ...inputs.diagnostics.map(({ subject }) => valueOn(linesAround(subject), names))];
}

/** What stands first on a line is kept only if it is a variable's name, since it may also be a key of a secret map. */
function valueOn({ file, start, end }: Range, names: readonly string[]): Range {
  const [before = '', name = ''] = BEFORE_VALUE.exec(file.text.slice(start, end)) ?? [];
  const isVariable = names.includes(name) || nearestName(name, names) !== undefined;
  return { file, start: isVariable ? start + before.length : start, end };
}
