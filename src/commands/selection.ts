import {
  omittedFolders,
  unreadChanges,
  unreadFiles,
  unseenFolders,
  type Discovery,
  type Root,
  type Survey,
} from '../deployments/index.js';
import type { Problems } from '../diagnostics/index.js';
import { absolutePath, ancestry, GitError, isWithin } from '../host/index.js';
import type { Run } from '../options/index.js';
import { findAffected } from './affected/affected.js';
import type { Base, Bases } from './base/base.js';
import { directoriesOfShard } from './shards.js';

export interface RootSelection {
  readonly discovery: Discovery;
  readonly found: readonly Root[];
  /** Those to check, each with the deployments to check. */
  readonly roots: readonly Root[];
  readonly skippedRoots: readonly string[];
  /** For each repository, what is wrong outside its roots, as far as this run is to report it. */
  readonly problems: ReadonlyMap<Survey, Problems>;
}

/** The roots that this run is to check. Shards are cut before the change is looked at, so that all jobs cut alike. */
export async function selectRoots(
  discovery: Discovery,
  changed: readonly string[] | undefined,
  notes: string[],
  before?: Base,
): Promise<RootSelection> {
  const { settings } = discovery;
  const { shard } = settings;
  const share = shard && directoriesOfShard(discovery.surveys, shard, settings);
  const roots: Root[] = [];
  const problems = new Map<Survey, Problems>();
  for (const survey of discovery.surveys) {
    const affected =
      changed &&
      (await findAffected(survey, changed, before?.host.filesIn(settings.repositoryDirectory), settings, notes));
    roots.push(...(affected ?? survey).roots.filter(({ directory }) => share?.has(directory) ?? true));
    // They belong to no shard, so the first reports them.
    if (shard?.index) continue;
    const { diagnostics, unchecked } = problemsOf(survey, changed && new Set(changed));
    const unreached = affected?.unreached.filter((path) => liesInPaths(path, survey)) ?? [];
    problems.set(survey, {
      diagnostics,
      unchecked: [
        ...unchecked,
        ...unreadChanges(survey, unreached),
        ...unseenFolders(survey, omittedFolders(survey, changed)),
      ],
    });
  }
  const selected = new Set(roots.map(({ directory }) => directory));
  const skippedRoots = discovery.roots.filter(({ directory }) => !selected.has(directory)).map(({ name }) => name);
  return { discovery, found: discovery.roots, roots, skippedRoots, problems };
}

/** The absolute paths that changed, with both names of a rename. Undefined when every root is to be checked. */
export async function changedPathsOf(run: Run, bases: Bases, notes: string[]): Promise<readonly string[] | undefined> {
  const { changedFiles, changedSince, repositoryDirectory } = run.settings;
  try {
    if (changedFiles) return changedFiles.map((path) => absolutePath(repositoryDirectory, path));
    return changedSince === undefined ? undefined : (await bases.at(changedSince)).changedPaths;
  } catch (failure) {
    if (!(failure instanceof GitError)) throw failure;
    notes.push(`Every root was validated, since what changed is not known. ${failure.message}`);
    return undefined;
  }
}

/** A mistake in .tfwalk.hcl decides what is checked, so it is reported whatever changed. */
function problemsOf(survey: Survey, changed: ReadonlySet<string> | undefined): Problems {
  const { diagnostics, unchecked } = survey.problems;
  const unread = unreadFiles(survey, changed);
  const isCurrent = (path: string): boolean => !changed || path === survey.config.path || changed.has(path);
  const above = new Set([...(changed ?? [])].flatMap((path) => [...ancestry(path)]));
  return {
    diagnostics: [
      ...diagnostics.filter(({ subject, absentPath = '' }) => isCurrent(subject.file.path) || above.has(absentPath)),
      ...unread.diagnostics,
    ],
    unchecked: [
      ...unchecked.filter(({ subject, failed }) => failed || isCurrent(subject.file.path)),
      ...unread.unchecked,
    ],
  };
}

function liesInPaths(path: string, { searched }: Survey): boolean {
  return searched.some(({ directory, isNamed }) => !isNamed && isWithin(directory, path));
}
