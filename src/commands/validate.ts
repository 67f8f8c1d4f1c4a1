import { discover } from '../deployments/index.js';
import { conclude, numberCopies, type RootReport, type RunReport } from '../findings/index.js';
import { GitError } from '../host/index.js';
import { startRun, type Options, type Run } from '../options/index.js';
import { withSession } from '../session/index.js';
import { Bases, type Base } from './base/base.js';
import { pairWithBase } from './base/former-roots.js';
import { placeInDiff } from './base/place-in-diff.js';
import { markBaseline } from './baseline/baseline.js';
import { checkAndFix } from './fix.js';
import { checkFolders } from './folders/called-modules.js';
import { withFragmentHints } from './folders/fragments.js';
import { withProblemsOutsideRoots } from './folders/outside-roots.js';
import { withLowestVersions } from './lowest-versions/lowest-versions.js';
import { changedPathsOf, selectRoots } from './selection.js';

/** Checks roots as `terraform validate` would, and further. It rejects with a `UsageError` if it cannot start. */
export async function validate(options: Options = {}): Promise<RunReport> {
  const run = startRun(options);
  return validateRun(run, new Bases(run));
}

/** For a caller that has looked at the base already. */
export async function validateRun(given: Run, bases: Bases): Promise<RunReport> {
  const notes: string[] = [];
  const discovery = await discover(given);
  const { settings, host } = discovery;
  const selection = await selectRoots(discovery, await changedPathsOf(given, bases, notes), notes);
  /** Without its base a step is left out, and `loss` tells the user so. */
  const baseAt = async (ref: string | undefined, loss?: string): Promise<Base | undefined> => {
    try {
      return ref === undefined ? undefined : await bases.at(ref);
    } catch (failure) {
      if (!(failure instanceof GitError)) throw failure;
      if (loss !== undefined) notes.push(`${loss} ${failure.message}`);
      return undefined;
    }
  };

  const compare = settings.planChecks ? settings.compare : undefined;
  if (compare !== settings.compare) notes.push('What the change does was not worked out, since plan checks are off.');
  const compared = await baseAt(compare, 'What the change does was not worked out, since the base could not be read.');
  const paired = compared && (await pairWithBase(compared, selection));
  const { roots } = paired ?? selection;
  const run = { settings: settings.fix ? { ...settings, jobs: 1 } : settings, host, baseHost: compared?.host };
  const checked = await withSession(run, (session) => {
    const check = (): Promise<RootReport[]> => checkFolders(session, roots, run);
    return settings.fix ? checkAndFix(check, run, notes) : check();
  });
  if (settings.fix) bases.forgetDifferences();

  let reports = settings.minimumVersions ? await withLowestVersions(checked, roots, discovery) : checked;
  reports = withProblemsOutsideRoots(reports, selection, settings);
  const baseline = await baseAt(
    settings.baseline,
    'Every finding counts as new, since the baseline could not be read.',
  );
  if (baseline) reports = await markBaseline(reports, baseline, selection);
  reports = withFragmentHints(numberCopies(reports), discovery);
  const base = await baseAt(settings.compare ?? settings.changedSince ?? settings.baseline);
  if (base) reports = await placeInDiff(reports, base, host.filesIn(settings.repositoryDirectory));
  const { skippedRoots } = selection;
  return conclude(settings, { roots: reports, skippedRoots, noLongerManaged: paired?.noLongerManaged, notes });
}
