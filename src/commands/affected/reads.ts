// What a root may read, told from the syntax alone. While a root is checked, the host logs what it really reads. This is
// the estimate of that log which chooses the roots beforehand, with no provider and no download. It may hold too much,
// and must never hold too little: a test changes each file in the log of each of our cases, and expects the root back.
import {
  isLoadedByName,
  isPipelineFile,
  isVariableFile,
  PIPELINE_FOLDERS,
  type Repository,
  type Root,
  type Survey,
} from '../../deployments/index.js';
import { absolutePath, ancestry, globMatcher, isWithin, nameOf, parentOf, type FileSystem } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { isChosen, type Read } from './change.js';
import { codeOf, isCode, textAt } from './code.js';
import { fileReadsOf } from './file-reads.js';

const FILES_OF_EACH_FOLDER = ['.terraform-version', '.opentofu-version', '.tool-versions'];

/** All that bears on every deployment of the folder. A deployment also reads its own variable files. */
export async function readsOf(root: Root, survey: Survey, settings: Settings, before?: FileSystem): Promise<Read[]> {
  const { repository, makeup } = survey;
  const { modules = [root.directory], read = [], sought = [] } = makeup.get(root.directory) ?? {};
  const code = codeOf(modules, repository, settings.testDirectory);
  const varFiles = new Set(root.deployments.flatMap((deployment) => deployment.varFiles));
  const isSpare = (path: string): boolean => isVariableFile(nameOf(path)) && !varFiles.has(path);
  const reads: Read[] = [
    ...Array.from(code.modules, (path) => ({ path, extent: 'module' }) as const),
    ...fileReadsOf(root, code, read, repository, settings),
    ...read.map((path) => ({ path, extent: 'tree' }) as const),
    ...sought
      .filter((path) => !varFiles.has(path))
      .map((path): Read => ({ path, extent: 'children', fits: (child) => !varFiles.has(child) })),
    // Any of its files may have held an output before the change.
    ...(root.upstream ?? []).map(({ directory }): Read => ({ path: directory, extent: 'children', fits: isCode })),
    ...filesAbove([root.directory], FILES_OF_EACH_FOLDER, repository),
    {
      path: absolutePath(root.directory, settings.testDirectory),
      extent: 'children',
      fits: (path) => isLoadedByName(nameOf(path)),
    },
    await lostVariableFiles(root, repository, settings),
  ];
  if (code.isOpaque) reads.push({ path: repository.directory, extent: 'tree', fits: () => true });
  if (root.role === 'unit' || settings.checks.includes('format')) {
    reads.push({ path: root.directory, extent: 'children', fits: isSpare });
  }
  if (root.role === 'unit') reads.push(...pipelineReads(repository, before));
  // Their rules say which of the other files are private, and which are absent because a build step makes them.
  const folders = reads.flatMap(({ path, fits }) => (fits ? [] : path));
  return [...reads, ...filesAbove([...folders, ...Array.from(varFiles, parentOf)], ['.gitignore'], repository)];
}

function filesAbove(paths: readonly string[], names: readonly string[], { directory }: Repository): Read[] {
  const folders = new Set([...new Set(paths)].flatMap((path) => [...ancestry(path)]));
  return [...folders]
    .filter((folder) => isWithin(directory, folder))
    .flatMap((folder) => names.map((name): Read => ({ path: absolutePath(folder, name), extent: 'file' })));
}

/** A deleted file may have been a layer of any deployment near it, or a deployment of its own. */
async function lostVariableFiles(root: Root, repository: Repository, settings: Settings): Promise<Read> {
  const patterns = [...settings.varFileLayers, ...settings.varFiles];
  const matchers = await Promise.all(patterns.map((pattern) => globMatcher(root.directory, pattern)));
  const isNear = (path: string): boolean =>
    isWithin(root.directory, path) ||
    path.split(/[/.]/).includes(nameOf(root.directory)) ||
    root.deployments.some(({ varFiles }) => varFiles.some((other) => isWithin(parentOf(parentOf(path)), other)));
  const fits = (path: string): boolean =>
    isChosen(path, repository) &&
    repository.files.kindOf(path) === 'missing' &&
    (isNear(path) || matchers.some((matches) => matches(path)));
  return { path: repository.directory, extent: 'tree', fits };
}

/** A unit looks there for the variables that a pipeline sets, so a file counts if it names one now or did `before`. */
function pipelineReads({ directory, files }: Repository, before: FileSystem | undefined): Read[] {
  const fits = (path: string): boolean =>
    isPipelineFile(nameOf(path)) && (!before || [files, before].some((side) => textAt(path, side).includes('TF_VAR_')));
  return PIPELINE_FOLDERS.map((folder) => ({ path: absolutePath(directory, folder), extent: 'children', fits }));
}
