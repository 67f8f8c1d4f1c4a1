import type { Module, VariableSet } from '../../config/index.js';
import { nearestName, type Diagnostic, type Range } from '../../diagnostics/index.js';
import { holdsPrivate, stringsIn } from '../../values/index.js';
import { linesAround } from '../lines.js';

interface Inputs {
  readonly module: Module;
  readonly variableSets: readonly VariableSet[];
  /** Those of reading the variable files and flags. */
  readonly diagnostics: readonly Diagnostic[];
}

/** `name =` or `"name":`, with what leads up to it on its line. */
const BEFORE_VALUE = /^[\s{]*"?([\w-]+)"?\s*[=:]/;
const DECLARATION = /^\s*variable\s+"?[\w-]+"?\s*\{/;
const TOP_LEVEL_NAME = /^\ufeff?([\w-]+)\s*=/gm;

/**
 * Where variable files may hold a secret that the walk never sees as such: under a name that this root does not
 * declare, which another root may declare sensitive, or on a line that does not parse.
 */
export function secretsInInputs({ module, variableSets, diagnostics }: Inputs): Range[] {
  const variables = [...module.variables.values()];
  const harmless = variables.filter(({ sensitive, ephemeral, broken }) => !sensitive && !ephemeral && !broken);
  const harmlessNames = new Set(harmless.map(({ name }) => name));
  const entries = variableSets
    .flatMap(({ values }) => [...values])
    .flatMap(([name, raw]) =>
      raw.origin === 'file' && !harmlessNames.has(name) ? raw.attribute.expression.range : [],
    );
  const mayBeSecret = (lines: Range): boolean =>
    harmless.length < variables.length || !(ownersOf(lines)?.every((name) => harmlessNames.has(name)) ?? false);
  const unparsed = diagnostics.map(({ subject }) => linesAround(subject)).filter(mayBeSecret);
  return [...entries, ...unparsed.map((lines) => valueOn(lines, [...module.variables.keys()]))];
}

/** The variables whose values some lines are part of, going by the names that begin a line. Undefined if none does. */
function ownersOf({ file, start, end }: Range): string[] | undefined {
  const names = [...file.text.slice(0, end).matchAll(TOP_LEVEL_NAME)];
  const first = names.findLastIndex(({ index }) => index <= start);
  return first < 0 ? undefined : names.slice(first).map(([, name = '']) => name);
}

/** What stands first on a line is kept only if it is a variable's name, since it may also be a key of a secret map. */
function valueOn({ file, start, end }: Range, names: readonly string[]): Range {
  const [header] = DECLARATION.exec(file.text.slice(start, end)) ?? [];
  if (header !== undefined) return { file, start: start + header.length, end };
  const [before = '', name = ''] = BEFORE_VALUE.exec(file.text.slice(start, end)) ?? [];
  const isVariable = names.includes(name) || nearestName(name, names) !== undefined;
  return { file, start: isVariable ? start + before.length : start, end };
}

/** The text of the values that flags, the environment and private files give. */
export function privateTextsIn(variableSets: readonly VariableSet[]): string[] {
  const inputs = new Set(variableSets.flatMap(({ values }) => [...values.values()]));
  return [...inputs].flatMap((raw) => {
    if (raw.origin !== 'file') return raw.text ?? [];
    return raw.attribute.range.file.isPrivate && holdsPrivate(raw.value) ? stringsIn(raw.value) : [];
  });
}
