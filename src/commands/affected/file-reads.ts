// A path that is spelt out names one file or folder. One that is computed, such as `"policies/${var.name}.json"`, has a
// known start and a known end. What fills its gaps comes from the root's code, its values, or a file that it reads. If
// none of those can make a path lead upwards, it stays below its start or in the root's modules, and so reaches no file
// of another module. Where no module lies, it is taken to reach any file with that end, since a pipeline may name one.
import { isConfigurationFile, isTestFile } from '../../config/index.js';
import { GAP, isUnitFile, READS_FILES, type FileRead, type Repository, type Root } from '../../deployments/index.js';
import { ancestry, foldersFrom, isWithin, nameOf, parentOf, pathBelow, type FileSystem } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import type { Read } from './change.js';
import { isCode, textAt, type RootCode } from './code.js';

/** What a path needs to lead out of the folder that it starts in. */
const WAY_UP = /(?<!\.)\.\.(?!\.)|\b(?:dirname|abspath)\s*\(|\bpath\.cwd\b/;
const MODULE_SOURCE = /^\s*source\s*=\s*"[^"$]*"/gm;
/** A path in a text that is not evaluated here: one that leads up, or that starts at the top of the repository. */
const PATH_IN_TEXT = /(repo_root\(\)\}\/|(?=\.\.\/))([^\s"'`,;:*$()[\]{}]*)/g;

/** The files that the code and the values of a root name. `unitFiles` are those that say how it is deployed. */
export function fileReadsOf(
  root: Root,
  code: RootCode,
  unitFiles: readonly string[],
  repository: Repository,
  { variables }: Settings,
): Read[] {
  const { directory, files } = repository;
  // A template that reads files of its own, or that cannot be found, may read any.
  const readsAnything = ({ path, use }: FileRead): boolean =>
    use === 'template' && (path.includes(GAP) || READS_FILES.test(textAt(path, files)));
  const paths = code.paths.some(readsAnything) ? [...code.paths, { path: GAP, use: 'text' } as const] : code.paths;
  const data = once(() => [
    ...variables,
    ...root.deployments.flatMap(({ values = [] }) => values.map(({ text = '' }) => text)),
    ...dataFilesOf(root, { ...code, paths }, repository).map((path) => textAt(path, files)),
  ]);
  const mayLeave = once(() => {
    const codeFiles = [...code.modules].flatMap((module) => repository.filesOf(module, isConfigurationOrTest));
    const leadsUp = (text: string): boolean => WAY_UP.test(text.replace(MODULE_SOURCE, ''));
    return root.role === 'unit' || codeFiles.some((path) => leadsUp(textAt(path, files))) || data().some(leadsUp);
  });
  const isOfOtherModule = (path: string): boolean => {
    const folders = [...ancestry(parentOf(path))];
    return (
      folders.some((each) => repository.holdsConfiguration(each)) && !folders.some((each) => code.modules.has(each))
    );
  };
  // A downloaded module may read any path that it is handed.
  const handedOn = once(() => code.tops.flatMap((top) => data().flatMap((text) => pathsIn(text, top, directory))));
  const inputs = once(() => unitFiles.flatMap((path) => pathsIn(textAt(path, files), root.directory, directory)));
  const computed = paths.filter(({ path, use }) => path.includes(GAP) && use !== 'unknown');
  const endings = [...new Set(computed.map(({ path }) => knownEndOf(path)))];
  const fits = (path: string): boolean => {
    if (endings.length > 0 && mayBeFolder(path, files)) return true;
    const hasEnding = endings.some((ending) => path.endsWith(ending) && !(ending === '' && isCode(path)));
    if (hasEnding && (!isOfOtherModule(path) || mayLeave())) return true;
    if (isCode(path) || isUnitFile(nameOf(path))) return false;
    const overlaps = (named: string): boolean => isWithin(named, path) || isWithin(path, named);
    return handedOn().some(overlaps) || (root.role === 'unit' && !isOfOtherModule(path) && inputs().some(overlaps));
  };
  return [...paths.flatMap(({ path }) => readsBelowStart(path, files)), { path: directory, extent: 'tree', fits }];
}

function readsBelowStart(spelling: string, files: FileSystem): Read[] {
  if (!spelling.includes(GAP)) return [{ path: spelling, extent: 'tree' }];
  const fits = (path: string): boolean => path.endsWith(knownEndOf(spelling)) || mayBeFolder(path, files);
  return spelling.startsWith(GAP) ? [] : [{ path: knownFolderOf(spelling), extent: 'tree', fits }];
}

/** git names a submodule or a link as one path, so a file of any name may have changed below it. */
function mayBeFolder(path: string, files: FileSystem): boolean {
  const kind = files.kindOf(path);
  return kind === 'directory' || (kind !== 'file' && !nameOf(path).includes('.'));
}

/** The folder that is named before the first gap. */
function knownFolderOf(spelling: string): string {
  return parentOf(spelling.slice(0, spelling.indexOf(GAP) + 1));
}

/** What follows the last gap in the last step, if that is the name of a file. With no extension it may be a folder's. */
function knownEndOf(spelling: string): string {
  const end = /[^/\0]*$/.exec(spelling)?.[0] ?? '';
  return end.includes('.') ? end : '';
}

/** The variable files of a root, and the files whose text it can read while no computed path leads upwards. */
function dataFilesOf(root: Root, { modules, paths }: RootCode, repository: Repository): string[] {
  const texts = paths.filter(({ use }) => use === 'text' || use === 'template').map(({ path }) => path);
  const read = texts.flatMap((path) => {
    if (!path.includes(GAP)) return path;
    const tops = path.startsWith(GAP) ? [...modules] : [knownFolderOf(path)];
    const folders = tops.flatMap((top) => foldersFrom(repository.files, top, (each) => repository.ignored.has(each)));
    const fits = (name: string): boolean => name.endsWith(knownEndOf(path)) && !isConfigurationFile(name);
    return folders.flatMap((folder) => repository.filesOf(folder, fits));
  });
  const varFiles = root.deployments.flatMap((deployment) => deployment.varFiles);
  return [...new Set([...repository.folder(root.directory).automaticPaths, ...varFiles, ...read])];
}

function pathsIn(text: string, from: string, top: string): string[] {
  return Array.from(text.matchAll(PATH_IN_TEXT), ([, isFromTop, steps = '']) =>
    pathBelow(isFromTop ? top : from, steps),
  );
}

function isConfigurationOrTest(name: string): boolean {
  return isConfigurationFile(name) || isTestFile(name);
}

function once<Result>(work: () => Result): () => Result {
  let result: Result | undefined;
  return () => (result ??= work());
}
