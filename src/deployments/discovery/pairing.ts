import { ancestry, nameOf, parentOf } from '../../host/index.js';
import { append } from '../append.js';
import { isLoadedByName, isVariableFile, stemOf } from '../file-names.js';
import type { Folder } from '../scan/folder.js';
import type { Repository } from '../scan/repository.js';
import { Matcher, type Match } from './matcher.js';
import { isStage, mayBeBase, mentions, plain } from './names.js';

/** How a file was matched. A shared one is `meant` for a root if it sets a variable that no other root declares. */
export type Bond = Match['kind'] | 'meant';

export interface PairedFile {
  readonly path: string;
  readonly bond: Bond;
}

export interface Pairing {
  /** By the root's folder. */
  readonly filesOf: ReadonlyMap<string, readonly PairedFile[]>;
  /** The folders of the roots that each file could be meant for. */
  readonly rootsOf: ReadonlyMap<string, readonly string[]>;
  readonly setAside: ReadonlyMap<string, 'sample' | 'backend'>;
}

/** Pairs each variable file of the repository with roots. Which of them a run checks has no bearing on it. */
export function pairVariableFiles(repository: Repository, isExcluded: (path: string) => boolean): Pairing {
  const filesOf = new Map<string, PairedFile[]>();
  const rootsOf = new Map<string, string[]>();
  const setAside = new Map<string, 'sample' | 'backend'>();
  const all = repository.everyFolder().flatMap((folder) => repository.filesOf(folder, isVariableFile));
  const isAutomatic = (path: string): boolean =>
    isLoadedByName(nameOf(path)) && repository.holdsConfiguration(parentOf(path));
  // Several roots may load one file through links.
  for (const path of all.filter(isAutomatic)) append(rootsOf, repository.realPathOf(path), parentOf(path));
  const loose = all.filter((path) => !isAutomatic(path) && !isExcluded(path) && !rootsOf.has(path));
  if (loose.length === 0) return { filesOf, rootsOf, setAside };

  const matcher = new Matcher(repository);
  const matches = new Map<string, Match>();
  for (const path of loose) {
    const found = matcher.match(path);
    if (typeof found === 'string') setAside.set(path, found);
    else if (found) matches.set(path, found);
  }
  const perRoot = foldersWithEntriesPerRoot(matches);
  for (const [path, { roots, kind }] of matches) {
    if (kind === 'shared' && isForAbsentRoot(path, perRoot)) continue;
    const meant = kind === 'shared' ? soleDeclarers(repository.variableFile(path)?.variables ?? [], roots) : undefined;
    for (const root of roots) {
      append(rootsOf, path, root.directory);
      append(filesOf, root.directory, { path, bond: meant?.has(root) ? 'meant' : kind });
    }
  }
  return { filesOf, rootsOf, setAside };
}

/** The folders in which two or more files or folders are named after different roots. */
function foldersWithEntriesPerRoot(matches: ReadonlyMap<string, Match>): Set<string> {
  const names = new Map<string, string[]>();
  for (const [path, { roots, kind }] of matches) {
    const name = kind === 'named' ? plain(nameOf(roots[0]?.directory ?? '')) : undefined;
    const entry = [...ancestry(path)].find((each) => name !== undefined && mentions(plain(nameOf(each)), name));
    if (entry !== undefined && name !== undefined) append(names, parentOf(entry), name);
  }
  return new Set([...names].filter(([, found]) => new Set(found).size > 1).map(([folder]) => folder));
}

/** Where each root has an entry, one of another name was most likely left by a root that is gone. */
function isForAbsentRoot(path: string, perRoot: ReadonlySet<string>): boolean {
  return [...ancestry(path)].some((entry) => {
    const name = stemOf(nameOf(entry));
    return perRoot.has(parentOf(entry)) && !mayBeBase(name) && !isStage(name) && name !== nameOf(parentOf(entry));
  });
}

function soleDeclarers(variables: readonly string[], roots: readonly Folder[]): Set<Folder> {
  const declarers = new Map<string, Folder[]>();
  for (const root of roots) for (const name of root.variables) append(declarers, name, root);
  return new Set(
    variables.map((name) => declarers.get(name) ?? []).flatMap((found) => (found.length === 1 ? found : [])),
  );
}
