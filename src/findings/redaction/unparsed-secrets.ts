// The walk knows a secret by what the configuration means. Where a mistake hides the meaning, only the text is left.
import type { ModuleNode } from '../../config/index.js';
import { codeIs, nearestName, textOf, type Diagnostic, type Range, type SourceFile } from '../../diagnostics/index.js';
import { shownAround } from '../lines.js';

/** Stands in for the provider's schema, which cannot be asked about a line that does not parse. */
const SOUNDS_SECRET = /passw|passphrase|secret|token|credential|(?:private|access|api)_key/i;
/** A name that is given a string, up to the quote that closes it or else the end of the line. */
const STRING_ARGUMENT = /(?<![\w-])([\w-]+)"?[ \t]*[=:][ \t]*"((?:[^"\\\n]|\\.)*)/dg;

const VARIABLE_BLOCK = /^[\ufeff \t]*variable\b[^]*?(?=\n[a-z]+ [^=\n{]*\{|(?![^]))|"variable"\s*:[^]*/gm;
const DECLARED_SECRET = /\b(?:sensitive|ephemeral)"?\s*[=:]\s*"?true/;
const NAME_BEFORE_VALUE = /\b(\w+)"?[ \t]*[=:{]/g;
const AFTER_DEFAULT =
  /\n[ \t]*"?(?:description|type|sensitive|ephemeral|nullable|deprecated|validation)"?[ \t]*[=:{]|\n\}/g;

/** Where secrets may be written that a mistake keeps the walk from seeing. */
export function unparsedSecrets(modules: readonly ModuleNode[], diagnostics: readonly Diagnostic[]): Range[] {
  const losses = diagnostics.filter(({ code }) => codeIs(code, 'losesArgument'));
  const secretNames = new Set(losses.length > 0 ? modules.flatMap(secretVariablesOf) : []);
  // A default that is refused, for whatever reason, is not decoded either.
  const inVariables = diagnostics.filter(
    ({ code, subject }) => codeIs(code, 'losesArgument') || !subject.file.path.endsWith('.json'),
  );
  return [
    ...losses.flatMap((loss) => secretArgumentsAt(loss, secretNames)),
    ...[...new Set(inVariables.map(({ subject }) => subject.file))].flatMap(secretDefaultsIn),
  ];
}

function secretVariablesOf({ module }: ModuleNode): string[] {
  return [...module.variables.values()].flatMap(({ name, sensitive, ephemeral }) =>
    sensitive || ephemeral ? name : [],
  );
}

function secretArgumentsAt({ subject, fix }: Diagnostic, secretNames: ReadonlySet<string>): Range[] {
  const shown = shownAround(subject);
  const corrections = fix?.edits.map(({ text }) => text) ?? [];
  const isSecret = (name: string): boolean => secretNames.has(name) || SOUNDS_SECRET.test(name);
  return [...textOf(shown).matchAll(STRING_ARGUMENT)].flatMap(({ 1: name = '', indices }) => {
    const [start = 0, end = 0] = indices?.[2] ?? [];
    return [name, ...corrections].some(isSecret)
      ? { ...shown, start: shown.start + start, end: shown.start + end }
      : [];
  });
}

/** From each `default`, however it is spelt, to the next argument of a variable that is declared secret. */
function secretDefaultsIn(file: SourceFile): Range[] {
  if (!DECLARED_SECRET.test(file.text)) return [];
  const ranges: Range[] = [];
  for (const { 0: block, index: blockStart } of file.text.matchAll(VARIABLE_BLOCK)) {
    if (!DECLARED_SECRET.test(block)) continue;
    let covered = 0;
    for (const { 0: before, 1: name = '', index } of block.matchAll(NAME_BEFORE_VALUE)) {
      if (index < covered || (name !== 'default' && nearestName(name, ['default']) === undefined)) continue;
      AFTER_DEFAULT.lastIndex = index;
      covered = AFTER_DEFAULT.exec(block)?.index ?? block.length;
      ranges.push({ file, start: blockStart + index + before.length, end: blockStart + covered });
    }
  }
  return ranges;
}
