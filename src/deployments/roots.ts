import { isConfigurationFile } from '../config/index.js';
import { listOf, quote } from '../diagnostics/index.js';
import {
  absolutePath,
  isWithin,
  entriesOf,
  expandGlob,
  foldersFrom,
  globMatcher,
  isGlob,
  splitGlob,
  ancestry,
  findTopLevel,
  nameOf,
  parentOf,
  relativePath,
  type FileSystem,
  GitError,
} from '../host/index.js';
import { UsageError, type Settings } from '../options/index.js';
import { defaultDeployments } from './defaults.js';
import { deploymentsOfFlags, inWorkspaces, requireVariableFiles } from './flags.js';
import type { Root } from './model.js';
import { Repository } from './scan/repository.js';

type PathTest = (path: string) => boolean;

/** At the end of an exclusion it adds nothing: a folder is left out with all that is below it. */
const ALL_BELOW = /(?:^|\/)\*\*\/?$/;

/** The roots that the settings name, each once. There is at least one. */
export async function findRoots(settings: Settings): Promise<Root[]> {
  const finder = new RootFinder(settings);
  const folderGlobs = settings.exclude.map((glob) => glob.replace(ALL_BELOW, ''));
  const excluded = await Promise.all(folderGlobs.map((glob) => globMatcher(settings.workingDirectory, glob)));
  const isExcluded = (directory: string): boolean =>
    excluded.some((matches) => [...ancestry(directory)].some((path) => matches(path)));
  const roots = new Map<string, Root>();
  for (const path of settings.paths) {
    for (const root of await finder.rootsOf(path)) {
      if (!roots.has(root.directory) && !isExcluded(root.directory)) roots.set(root.directory, root);
    }
  }
  const found = [...roots.values()];
  if (found.some((root) => holdsConfiguration(settings.host.filesIn(root.repositoryDirectory), root.directory))) {
    await requireVariableFiles(found, settings);
    return Promise.all(
      found.map(async (root) => {
        const given = await deploymentsOfFlags(root, settings);
        const folder = new Repository(root.repositoryDirectory, settings).folder(root.directory);
        const deployments = given.length > 0 ? given : defaultDeployments(folder, settings);
        return { ...root, deployments: inWorkspaces(deployments, settings.workspaces) };
      }),
    );
  }
  if (found[0]) throw noConfiguration(found[0].name, false);
  throw new UsageError(`There is nothing to check: ${listOf(settings.exclude.map(quote))} would exclude every root.`);
}

/** The root of a command that takes only one. */
export async function findOneRoot(settings: Settings): Promise<Root> {
  const [root, ...others] = await findRoots(settings);
  if (root !== undefined && others.length === 0) return root;
  throw new UsageError(`This command takes one root, but the path matches ${others.length + 1}.`);
}

export function holdsConfiguration(files: FileSystem, directory: string, isIgnored?: PathTest): boolean {
  return entriesOf(files, directory).some(
    ({ name, kind }) => kind !== 'directory' && isConfigurationFile(name) && !isIgnored?.(`${directory}/${name}`),
  );
}

class RootFinder {
  readonly #settings: Settings;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async rootsOf(path: string): Promise<Root[]> {
    const { workingDirectory, recursive, paths } = this.#settings;
    const repositoryDirectory = this.#repositoryOf(splitGlob(workingDirectory, path).base);
    const files = this.#settings.host.filesIn(repositoryDirectory);
    const literal = absolutePath(workingDirectory, path);
    const kind = files.kindOf(literal);
    // Among several paths, as a shell's wildcard gives them, an empty folder is a warning and stops nothing.
    if (kind === 'directory' && !recursive && (paths.length > 1 || holdsConfiguration(files, literal))) {
      return [{ name: path, directory: literal, repositoryDirectory, role: 'root', deployments: [] }];
    }
    const directories =
      kind === 'directory' || (kind === 'missing' && isGlob(path))
        ? await this.#search(path, files, repositoryDirectory)
        : [folderOfFile(path, literal, files)];
    if (directories.length === 0) throw noConfiguration(path, recursive);
    return directories.map((directory) => ({
      name: relativePath(workingDirectory, directory),
      directory,
      repositoryDirectory,
      role: 'root',
      deployments: [],
    }));
  }

  /** The user may name a folder elsewhere. What is in it may not reach back here, nor anywhere else. */
  #repositoryOf(path: string): string {
    const { repositoryDirectory } = this.#settings;
    if (isWithin(repositoryDirectory, path)) return repositoryDirectory;
    return findTopLevel(path) ?? (isConfigurationFile(nameOf(path)) ? parentOf(path) : path);
  }

  async #search(path: string, files: FileSystem, repositoryDirectory: string): Promise<string[]> {
    const { workingDirectory, recursive } = this.#settings;
    const ignored = this.#ignoredIn(repositoryDirectory);
    const { base } = splitGlob(workingDirectory, path);
    // What the user names outright is searched even if git ignores it.
    const isIgnored: PathTest = (found) =>
      [...ancestry(found)].some((above) => ignored.has(above) && !isWithin(above, base));
    const matches = (await expandGlob(files, workingDirectory, path)).filter((found) => !isIgnored(found));
    const folders = recursive ? matches.flatMap((found) => foldersFrom(files, found, isIgnored)) : matches;
    return folders.filter((folder) => holdsConfiguration(files, folder, ignored.has(base) ? undefined : isIgnored));
  }

  #ignoredIn(repositoryDirectory: string): ReadonlySet<string> {
    try {
      return this.#settings.host.gitAt(repositoryDirectory)?.untracked('ignored') ?? new Set();
    } catch (failure) {
      // Where git cannot run, too much is checked rather than too little.
      if (failure instanceof GitError) return new Set();
      throw failure;
    }
  }
}

/** Editors and commit hooks name a file, and mean its module. */
function folderOfFile(path: string, absolute: string, files: FileSystem): string {
  const kind = files.kindOf(absolute);
  if (kind === 'file' && isConfigurationFile(nameOf(absolute))) return parentOf(absolute);
  if (kind === 'missing') throw new UsageError(`The path ${quote(path)} does not exist.`);
  if (kind === 'outside') throw new UsageError(`The path ${quote(path)} leads outside the repository, or into .git.`);
  throw new UsageError(`The path ${quote(path)} is neither a folder nor a configuration file.`);
}

function noConfiguration(path: string, recursive: boolean): UsageError {
  const problem = `There are no .tf, .tf.json or .tofu files in ${quote(path)}`;
  return new UsageError(
    recursive
      ? `${problem} or below it, outside hidden and git-ignored folders.`
      : `${problem}. Name a folder that has some, or add --recursive to search below it.`,
  );
}
