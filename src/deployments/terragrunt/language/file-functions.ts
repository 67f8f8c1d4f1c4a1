import { readSource } from '../../../config/index.js';
import { quote, type Diagnostics } from '../../../diagnostics/index.js';
import { builtInFunction, GAPS, toJson, type FunctionContext } from '../../../functions/index.js';
import { evaluateConstant, readAttributes } from '../../../hcl/index.js';
import { absolutePath, isRefusal, nameOf, parentOf, splitGlob, type FileSystem } from '../../../host/index.js';
import {
  callFunction,
  defineFunction,
  FunctionError,
  isSequence,
  isWhollyKnown,
  listValue,
  MARK,
  objectValue,
  stringValue,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  type FunctionDefinition,
  type Value,
} from '../../../values/index.js';
import { unitFileIn, VALUES_FILE } from '../file-names.js';
import type { Config } from './layers.js';
import { takingTexts, TEXTS, UNKNOWN_TEXT } from './path-functions.js';

export type ConfigReader = (path: string) => { readonly value: Value; readonly diagnostics: Diagnostics } | 'circular';

/** The functions that read other files. What is wrong in such a file goes to the call, where `try` can catch it. */
export function fileFunctions(
  { directory, reading: { files, unitDirectory, values: given } }: Config,
  readConfig: ConfigReader,
  context: FunctionContext,
  diagnostics: Diagnostics,
): Record<string, () => FunctionDefinition> {
  /** False for a file that we cannot tell anything of. One that is surely absent is an error. */
  const isReadable = (path: string, written: string): boolean => {
    const kind = files.kindOf(path);
    const gap = isRefusal(kind) ? GAPS[kind] : kind === 'missing' ? context.excuseAbsence?.(path) : undefined;
    if (gap) context.onUnreadable(gap);
    else if (kind !== 'file') throw new FunctionError(`there is no file ${quote(nameOf(written))} at that path`, 0);
    return !gap;
  };
  const readTerragruntConfig = (written: string, [fallback, surplus]: readonly Value[]): Value => {
    if (surplus) throw new FunctionError('it takes at most 2 arguments');
    const named = absolutePath(directory, written);
    const path = files.kindOf(named) === 'directory' ? (unitFileIn(files, named) ?? `${named}/terragrunt.hcl`) : named;
    // A stack would write this file.
    if (given && path === absolutePath(unitDirectory, VALUES_FILE)) return given;
    if (fallback && files.kindOf(path) === 'missing') return fallback;
    if (!isReadable(path, written)) return UNKNOWN;
    if (nameOf(path) === VALUES_FILE) return readConstants(files, path, diagnostics);
    const result = readConfig(path);
    if (result === 'circular') throw new FunctionError('that file reads itself, directly or through others');
    for (const diagnostic of new Set(result.diagnostics)) diagnostics.push(diagnostic);
    return withMarks(result.value, files.isPrivate(path) ? MARK.private : MARK.none);
  };
  const readVariableFile = (written = ''): Value => {
    const path = absolutePath(directory, written);
    const values = isReadable(path, written) ? readConstants(files, path, diagnostics) : UNKNOWN;
    return withMarks(isWhollyKnown(values) ? stringValue(toJson(values)) : UNKNOWN_TEXT, values.marks);
  };
  const markGlob = (...texts: (string | undefined)[]): Value => {
    const [pattern, surplus] = texts.filter((text, at) => at > 0 || !text?.startsWith('--terragrunt-boundary='));
    if (pattern === undefined || surplus !== undefined) throw new FunctionError('it needs one pattern');
    const paths = filesMatching(pattern, directory, context);
    if (!paths) return unknownValue(TEXTS);
    // Whatever reads them may be a hook or a program, so their content counts as read.
    for (const path of paths) files.read(path);
    const list = listValue(paths.map(stringValue), types.string);
    return withMarks(list, paths.some((path) => files.isPrivate(path)) ? MARK.private : MARK.none);
  };
  return {
    mark_glob_as_read: () => takingTexts(2, markGlob, TEXTS),
    read_terragrunt_config: () =>
      defineFunction({
        params: [{ name: 'path', type: types.string }],
        variadic: { name: 'default', type: types.dynamic, allowNull: true, allowUnknown: true, allowDynamic: true },
        returns: types.dynamic,
        nullable: true,
        call: readTerragruntConfig,
      }),
    read_tfvars_file: () => takingTexts(1, readVariableFile),
    mark_as_read: () =>
      takingTexts(1, (written = '') => {
        // Looking is what makes a change to the file select this unit.
        files.kindOf(absolutePath(directory, written));
        return written;
      }),
  };
}

/** By absolute path. Undefined when there may be files that we cannot see. */
function filesMatching(pattern: string, directory: string, context: FunctionContext): string[] | undefined {
  const { base, segments } = splitGlob(directory, pattern);
  const [from, rest] = segments.length > 0 ? [base, segments.join('/')] : [parentOf(base), nameOf(base)];
  // OpenTofu's patterns may have a slash between braces.
  const fileset = builtInFunction('fileset', { ...context, dialect: 'opentofu', baseDirectory: from });
  const names =
    fileset && !('evaluate' in fileset) && callFunction(fileset, ['.', asFilesetPattern(rest)].map(stringValue));
  if (!names || !isSequence(names)) return undefined;
  return names.items.flatMap((name) => (name.kind === 'string' ? absolutePath(from, name.value) : []));
}

/** Terragrunt's `**` is any text, slashes included. It can stand for no folder at all only before a plain name. */
function asFilesetPattern(pattern: string): string {
  return pattern.replace(
    /(?<=^|[/{,])(\*\*\/)(?=[^*?[{/,}]+(?:$|[/,}]))|\*\*/g,
    (_, kept?: string) => kept ?? '{*,*/**/*}',
  );
}

/** A file of plain values, as an object. */
export function readConstants(files: FileSystem, path: string, diagnostics: Diagnostics): Value {
  const parsed = readSource(files, path, { diagnostics, unchecked: [] }, 'variables file');
  if (!parsed || parsed.hasSyntaxErrors) return UNKNOWN;
  const attributes = readAttributes(parsed.body, diagnostics).values();
  const entries = new Map(
    Array.from(attributes, ({ name, expression }) => [name, evaluateConstant(expression, diagnostics)]),
  );
  return withMarks(objectValue(entries), files.isPrivate(path) ? MARK.private : MARK.none);
}
