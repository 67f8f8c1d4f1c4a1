import { counted, listOf, quote } from '../../../diagnostics/index.js';
import { absolutePath, ancestry, isRefusal, isWithin, parentOf, pathBelow, relativePath } from '../../../host/index.js';
import {
  defineFunction,
  FunctionError,
  types,
  unknownValue,
  type FunctionDefinition,
  type Type,
  type Value,
} from '../../../values/index.js';
import { UNIT_FILES } from '../file-names.js';
import type { EvaluatedFile } from './evaluated-file.js';
import type { Config } from './layers.js';
import type { UnitReading } from './reading.js';

export const TEXTS = types.list(types.string);
export const UNKNOWN_TEXT = unknownValue(types.string);

/** Terragrunt's functions take any number of strings, and count them themselves. */
export function takingTexts(
  most: number,
  call: (...texts: (string | undefined)[]) => string | boolean | Value,
  returns: Type = types.string,
): FunctionDefinition {
  return defineFunction({
    params: [],
    variadic: { name: 'argument', type: types.string },
    returns,
    call: (texts) => {
      if (texts.length > most) throw new FunctionError(`it takes at most ${counted(most, 'argument')}`);
      return call(...texts);
    },
  });
}

/** Whether a text has a `#{token}`, which a pipeline replaces in the files before Terragrunt reads them. */
export function holdsToken(text: string): boolean {
  return /#\{[\w.-]+\}/.test(text);
}

/** Whether a file that is not there may be there when the unit runs. */
export function mayBeMadeLater(path: string, reading: UnitReading): boolean {
  return reading.isTemplate || holdsToken(path) || reading.isIgnored(path);
}

/** The functions that tell where a unit and its included files lie. */
export function pathFunctions(config: Config, file: EvaluatedFile): Record<string, () => FunctionDefinition> {
  const { directory, reading } = config;
  const { repositoryDirectory, unitDirectory, isTemplate } = reading;
  const ofPlace = (path: () => string) => () => takingTexts(0, () => (isTemplate ? UNKNOWN_TEXT : path()));
  const ofInclude = (path: (included: string) => string) => () =>
    takingTexts(1, (name) => {
      const included = isTemplate ? undefined : includedDirectory(config, file, name);
      return included === undefined ? UNKNOWN_TEXT : path(included);
    });
  return {
    find_in_parent_folders: () => takingTexts(2, (name, fallback) => findInParentFolders(config, name, fallback)),
    get_terragrunt_dir: ofPlace(() => directory),
    get_original_terragrunt_dir: ofPlace(() => unitDirectory),
    get_repo_root: () => takingTexts(0, () => repositoryDirectory),
    get_path_from_repo_root: ofPlace(() => relativePath(repositoryDirectory, directory)),
    get_path_to_repo_root: ofPlace(() => relativePath(directory, repositoryDirectory)),
    get_parent_terragrunt_dir: ofInclude((included) => included),
    path_relative_to_include: ofInclude((included) => relativePath(included, directory)),
    path_relative_from_include: ofInclude((included) => relativePath(directory, included)),
  };
}

/** The folder of the included file that makes the call, or else of the one that the call means. */
function includedDirectory(config: Config, file: EvaluatedFile, name: string | undefined): string | undefined {
  const { own, includes } = config;
  if (file !== own) return parentOf(file.path);
  if (!config.isWhole) return undefined;
  const chosen = includes.length > 1 ? includes.find((include) => include.name === name) : includes[0];
  if (chosen || includes.length === 0) return parentOf((chosen?.file ?? own).path);
  const names = includes.map((include) => quote(include.name));
  throw new FunctionError(`with several include blocks it needs the name of one: ${listOf(names, 'or')}`);
}

function findInParentFolders({ directory, reading }: Config, name = '', fallback: string | undefined): string | Value {
  const { files, repositoryDirectory } = reading;
  const gitFolder = absolutePath(repositoryDirectory, '.git');
  const candidates: string[] = [];
  for (const folder of ancestry(parentOf(directory))) {
    if (!isWithin(repositoryDirectory, folder)) break;
    for (const path of (name === '' ? UNIT_FILES : [name]).map((each) => pathBelow(folder, each))) {
      const kind = files.kindOf(path);
      // The top of a repository is often found by its .git folder, which tfwalk never opens.
      if (path === gitFolder) return path;
      if (kind !== 'missing') return isRefusal(kind) ? UNKNOWN_TEXT : path;
      candidates.push(path);
    }
  }
  if (reading.isTemplate) return UNKNOWN_TEXT;
  if (fallback !== undefined) return fallback;
  if (candidates.some((path) => reading.isIgnored(path))) return UNKNOWN_TEXT;
  throw new FunctionError(`no folder above this unit has ${quote(name || 'terragrunt.hcl')}`);
}
