import { isConfigurationFile, isTestFile } from '../config/index.js';
import { quote, type Problems } from '../diagnostics/index.js';
import {
  absolutePath,
  ancestry,
  expandGlob,
  findTopLevel,
  foldersFrom,
  globMatcher,
  isGlob,
  isWithin,
  nameOf,
  parentOf,
  pathBelow,
  relativePath,
  splitGlob,
  type PathKind,
} from '../host/index.js';
import type { Settings } from '../options/index.js';
import { isStacksFile, isUnitFile } from './file-names.js';
import { unreadableFolder } from './messages.js';
import type { Repository } from './scan/repository.js';

export type PathTest = (path: string) => boolean;

/** A folder that the paths of a run cover, whatever it holds. */
export interface SearchedFolder {
  /** The path as it was given or found. */
  readonly name: string;
  readonly directory: string;
  /** A path or a glob names it, and no search below a path found it. */
  readonly isNamed: boolean;
  /** It holds configuration, or was named as if it did. */
  readonly isModule: boolean;
  readonly isUnit: boolean;
}

export interface Search {
  readonly searched: readonly SearchedFolder[];
  readonly isExcluded: PathTest;
  /** The paths that have nothing to check, each with what to tell the user. */
  readonly emptyPaths: ReadonlyMap<string, string>;
}

/** At the end of an exclusion it adds nothing: a folder is left out with all that is below it. */
const ALL_BELOW = /(?:^|\/)\*\*\/?$/;

const NO_FOLDER: Partial<Record<PathKind, string>> = {
  missing: 'does not exist',
  outside: 'leads outside the repository, or into .git',
  sparse: 'lies outside the sparse checkout',
  submodule: 'lies in a git submodule that was not fetched',
};
const NOT_CODE = 'is neither a folder nor a configuration file';

/** The user may name a folder elsewhere. What is in it may not reach back here, nor anywhere else. */
export function repositoryOf(path: string, { workingDirectory, repositoryDirectory }: Settings): string {
  const { base } = splitGlob(workingDirectory, path);
  if (isWithin(repositoryDirectory, base)) return repositoryDirectory;
  return findTopLevel(base) ?? (isConfigurationFile(nameOf(base)) ? parentOf(base) : base);
}

/** The folders of all the paths, each once, but for those that flags or .tfwalk.hcl exclude. */
export async function searchPaths(
  paths: readonly string[],
  excludedByFile: readonly string[],
  repository: Repository,
  settings: Settings,
  { unchecked }: Problems,
): Promise<Search> {
  const byFlags = await exclusionTest(settings.workingDirectory, settings.exclude);
  const byFile = await exclusionTest(repository.directory, excludedByFile);
  const isExcluded: PathTest = (path) => byFlags(path) || byFile(path);
  const found = new Map<string, SearchedFolder>();
  const emptyPaths = new Map<string, string>();
  for (const path of paths) {
    // A path that is named wins over the file's exclusions.
    const isLeftOut = byFile(absolutePath(settings.workingDirectory, path)) ? byFlags : isExcluded;
    const folders = await searchPath(path, repository, settings);
    if (typeof folders === 'string') emptyPaths.set(path, folders);
    for (const folder of typeof folders === 'string' ? [] : folders) {
      if (found.has(folder.directory) || isLeftOut(folder.directory)) continue;
      // `folder/*.tf` leaves out a folder's own code, and not the folders below it.
      const own = folder.isNamed ? [] : repository.filesOf(folder.directory, isConfigurationFile);
      found.set(folder.directory, own.length > 0 && own.every(isLeftOut) ? { ...folder, isModule: false } : folder);
    }
  }
  for (const { name, directory } of found.values()) {
    if (repository.files.list(directory) === 'denied') unchecked.push(unreadableFolder(name, directory));
  }
  return { searched: [...found.values()], isExcluded, emptyPaths };
}

/** The folders of one path. If none of them has anything to check, it gives the reason. */
async function searchPath(
  path: string,
  repository: Repository,
  settings: Settings,
): Promise<SearchedFolder[] | string> {
  const { workingDirectory, recursive, paths } = settings;
  const { files } = repository;
  const literal = absolutePath(workingDirectory, path);
  const kind = files.kindOf(literal);
  const { base } = splitGlob(workingDirectory, path);
  const isSearch = recursive || (kind === 'missing' && isGlob(path));
  // What the user names outright is searched even if git ignores it.
  const isIgnored: PathTest = (found) =>
    isSearch && [...ancestry(found)].some((above) => repository.ignored.has(above) && !isWithin(above, base));
  const holds = (directory: string, isOfKind: (name: string) => boolean): boolean =>
    repository
      .entries(directory)
      .some(({ name, kind }) => kind !== 'directory' && isOfKind(name) && !isIgnored(`${directory}/${name}`));
  // Their runs may each name a module of their own.
  const holdsOnlyTests = (directory: string): boolean =>
    settings.onlyTests === true &&
    [directory, pathBelow(directory, settings.testDirectory)].some((each) => holds(each, isTestFile));
  const folderAt = (directory: string, isNamed = !recursive): SearchedFolder => ({
    name: relativePath(workingDirectory, directory),
    directory,
    isNamed,
    isModule: holds(directory, isConfigurationFile) || (directory === literal && holdsOnlyTests(directory)),
    isUnit: holds(directory, isUnitFile),
  });
  const hasWork = ({ directory, isModule, isUnit }: SearchedFolder): boolean =>
    isModule || isUnit || holds(directory, isStacksFile) || files.list(directory) === 'denied';

  if (kind !== 'directory' && !(kind === 'missing' && isGlob(path))) {
    // Editors and commit hooks name a file, and mean its module.
    const isCode = kind === 'file' && (isConfigurationFile(nameOf(literal)) || isUnitFile(nameOf(literal)));
    return isCode ? [folderAt(parentOf(literal), true)] : `The path ${quote(path)} ${NO_FOLDER[kind] ?? NOT_CODE}.`;
  }
  if (!isSearch) {
    const folder = { ...folderAt(literal), name: path };
    if (hasWork(folder)) return [folder];
    // Among several paths, as a shell's wildcard gives them, an empty folder is a warning and stops nothing.
    if (paths.length > 1) return [{ ...folder, isModule: true }];
    return noConfiguration(path, false);
  }
  const matches = (await expandGlob(files, workingDirectory, path)).filter((found) => !isIgnored(found));
  const directories = recursive ? matches.flatMap((found) => foldersFrom(files, found, isIgnored)) : matches;
  const folders = directories.map((directory) => folderAt(directory));
  if (folders.some(hasWork)) return folders;
  const isSparse = [...repository.host.omissions].some(([omitted, why]) => why === 'sparse' && isWithin(base, omitted));
  return noConfiguration(path, recursive) + (isSparse ? ' The checkout is sparse.' : '');
}

/** Tests whether a path, or a folder above it, matches one of the globs. */
export async function exclusionTest(directory: string, globs: readonly string[]): Promise<PathTest> {
  const matchers = await Promise.all(globs.map((glob) => globMatcher(directory, glob.replace(ALL_BELOW, ''))));
  return (path) => matchers.some((matches) => [...ancestry(path)].some((above) => matches(above)));
}

export function noConfiguration(path: string, recursive: boolean): string {
  const fact = `There are no .tf, .tf.json or .tofu files in ${quote(path)}`;
  return recursive
    ? `${fact} or below it, outside hidden and git-ignored folders.`
    : `${fact}. Name a folder that has some, or add --recursive to search below it.`;
}
