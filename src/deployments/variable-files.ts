import { loadVariableSets, type VariableSet } from '../config/index.js';
import { quote, type Diagnostics, type Unchecked } from '../diagnostics/index.js';
import { isWithin, entriesOf, expandGlob, splitGlob, type FileSystem, isRefusal, type Host } from '../host/index.js';
import { UsageError, type Settings } from '../options/index.js';
import { variableFileOutside } from './messages.js';
import type { Root } from './model.js';

interface VariableFiles {
  readonly paths: readonly string[];
  /** Reads the repository, and the places outside it that the user's own patterns name. */
  readonly files: FileSystem;
}

const LOADED_BY_NAME = /(?:^terraform|\.auto)\.tfvars(?:\.json)?$/;

export async function loadVariables(
  root: Root,
  { varFiles, variables, environment, host }: Settings,
  alsoReadable: readonly string[],
): Promise<{ variableSets: VariableSet[]; diagnostics: Diagnostics; unchecked: Unchecked[] }> {
  const { directory } = root;
  const { files, paths } = await findVariableFiles(host, root, varFiles, alsoReadable);
  const diagnostics: Diagnostics = [];
  const variableSets = loadVariableSets(files, { directory, varFiles: paths, variables, environment }, diagnostics);
  const automatic = entriesOf(files, directory).flatMap(({ name }) =>
    LOADED_BY_NAME.test(name) ? `${directory}/${name}` : [],
  );
  const unchecked = [...automatic, ...paths].filter((path) => isRefusal(files.kindOf(path))).map(variableFileOutside);
  return { variableSets, diagnostics, unchecked };
}

export async function findVariableFiles(
  host: Host,
  root: Root,
  patterns: readonly string[],
  alsoReadable: readonly string[] = [],
): Promise<VariableFiles> {
  const { directory, repositoryDirectory } = root;
  const bases = patterns.map((pattern) => splitGlob(directory, pattern).base);
  const files = host.filesIn(
    repositoryDirectory,
    ...alsoReadable,
    ...bases.filter((base) => !isWithin(repositoryDirectory, base)),
  );
  const matches = await Promise.all(patterns.map((pattern) => expandGlob(files, directory, pattern)));
  return { paths: [...new Set(matches.flat())].filter((path) => files.kindOf(path) !== 'directory'), files };
}

/** In a monorepo a pattern suits some roots only. One that suits none is a slip, which would pass in silence. */
export async function requireVariableFiles(
  host: Host,
  roots: readonly Root[],
  patterns: readonly string[],
): Promise<void> {
  for (const pattern of patterns) {
    if (await matchesInSomeRoot(host, roots, pattern)) continue;
    throw new UsageError(`No variable file matches ${quote(pattern)}. The pattern is relative to each root's folder.`);
  }
}

async function matchesInSomeRoot(host: Host, roots: readonly Root[], pattern: string): Promise<boolean> {
  for (const root of roots) {
    if ((await findVariableFiles(host, root, [pattern])).paths.length > 0) return true;
  }
  return false;
}
