import { conclude, numberCopies, type RootReport, type RunReport } from '../findings/index.js';
import { GitError } from '../host/index.js';
import { resolveSettings, type Options, type Settings } from '../options/index.js';
import { withSession } from '../session/index.js';
import { pairWithBase, type RootsWithBase } from './base/former-roots.js';
import { placeInDiff } from './base/place-in-diff.js';
import { markBaseline } from './baseline/baseline.js';
import { checkAndFix } from './fix.js';
import { checkFolders } from './folders/called-modules.js';
import { withFragmentHints } from './folders/fragments.js';
import { withProblemsOutsideRoots } from './folders/outside-roots.js';
import { withLowestVersions } from './lowest-versions/lowest-versions.js';
import { selectRoots, type Selection } from './selection.js';

/** Checks roots as `terraform validate` would, and further. It rejects with a `UsageError` if it cannot start. */
export async function validate(options: Options = {}): Promise<RunReport> {
  const notes: string[] = [];
  const selection = await selectRoots(resolveSettings(options), notes);
  const { settings } = selection.discovery;
  const { roots, skippedRoots, baseHost, noLongerManaged } = {
    ...selection,
    ...(await rootsWithBase(selection, settings, notes)),
  };
  const checked = await withSession({ ...settings, baseHost, ...(settings.fix && { jobs: 1 }) }, (session) => {
    const check = (): Promise<RootReport[]> => checkFolders(session, roots, settings);
    return settings.fix ? checkAndFix(check, settings, notes) : check();
  });
  const reports = settings.minimumVersions ? await withLowestVersions(checked, roots, settings) : checked;
  const complete = await againstBaseline(
    withProblemsOutsideRoots(reports, selection, settings),
    selection,
    settings,
    notes,
  );
  return conclude(settings, {
    roots: await placeInDiff(withFragmentHints(numberCopies(complete), selection.discovery), settings),
    skippedRoots,
    noLongerManaged,
    notes,
  });
}

async function rootsWithBase(
  selection: Selection,
  settings: Settings,
  notes: string[],
): Promise<RootsWithBase | undefined> {
  if (settings.compare === undefined) return undefined;
  if (!settings.planChecks) {
    notes.push('What the change does was not worked out, since plan checks are off.');
    return undefined;
  }
  try {
    return await pairWithBase(settings.compare, selection, settings);
  } catch (failure) {
    if (!(failure instanceof GitError)) throw failure;
    notes.push(`What the change does was not worked out, since the base could not be read. ${failure.message}`);
    return undefined;
  }
}

async function againstBaseline(
  reports: RootReport[],
  selection: Selection,
  settings: Settings,
  notes: string[],
): Promise<RootReport[]> {
  if (settings.baseline === undefined) return reports;
  try {
    return await markBaseline(reports, settings.baseline, selection, settings);
  } catch (failure) {
    if (!(failure instanceof GitError)) throw failure;
    notes.push(`Every finding counts as new, since the baseline could not be read. ${failure.message}`);
    return reports;
  }
}
