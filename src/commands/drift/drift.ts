import { discover, type Root } from '../../deployments/index.js';
import {
  conclude,
  leavesRunIncomplete,
  numberCopies,
  reportOf,
  type Examination,
  type RootReport,
  type RunReport,
} from '../../findings/index.js';
import { startRun, type Options, type Run } from '../../options/index.js';
import { mapRoots, withSession, type Session } from '../../session/index.js';
import { checkFolders } from '../folders/called-modules.js';
import { withProblemsOutsideRoots } from '../folders/outside-roots.js';
import { withLowestVersions } from '../lowest-versions/lowest-versions.js';
import { selectRoots, type RootSelection } from '../selection.js';
import { CauseFinder } from './causes.js';
import { hasFinding } from './compare.js';
import { compareWithNewest, type UpgradeTrial, type LockedRoot } from './comparison.js';
import { rootOfPlan, withResourceDrift } from './infrastructure.js';
import { newestLeftOut } from './messages.js';
import { readPlan, type SavedPlan } from './plan-file.js';
import { previewUpgrades } from './upgrades.js';

type LockedChecker = (roots: readonly Root[]) => Promise<LockedRoot[]>;

/** Checks every root, and says what has moved since it was written. It rejects with a `UsageError` if it cannot start. */
export async function drift(options: Options = {}): Promise<RunReport> {
  const given = startRun(options);
  const { planFile, workingDirectory } = given.settings;
  const plan = planFile === undefined ? undefined : readPlan(workingDirectory, planFile);
  const notes: string[] = [];
  const run = await discover(given);
  const { settings } = run;
  const selection = await selectRoots(run, undefined, notes);
  const { roots, skippedRoots } = selection;
  const check = settings.offline ? checkOffline : checkAgainstNewest;
  const reports = await withSession(
    run,
    async (session) => {
      const checkLocked = await checkerFor(session, plan, selection);
      return checkFolders({ checkAll: async (some) => check(await checkLocked(some), run) }, roots, run);
    },
    { fresh: false, versions: 'locked', prefersRecentCopies: !settings.offline },
  );
  const concluded = (all: readonly RootReport[]): RunReport =>
    conclude(settings, {
      roots: numberCopies(withProblemsOutsideRoots(all, selection, settings)),
      skippedRoots,
      notes,
    });
  if (settings.minimumVersions) return concluded(await withLowestVersions(reports, roots, run, 'drift'));
  // Unless they were asked for, the lowest versions are reported but decide nothing.
  const withLowest = settings.offline ? reports : await withLowestVersions(reports, roots, run);
  return { ...concluded(withLowest), failureReason: concluded(reports).failureReason };
}

/** Checks roots at their locked versions, with the plan's drift added to the root that it is of. */
async function checkerFor(
  session: Session,
  plan: SavedPlan | undefined,
  { found, discovery }: RootSelection,
): Promise<LockedChecker> {
  const deployed = found.filter(({ checkedThrough }) => checkedThrough === undefined);
  const planned = plan && (await rootOfPlan(plan, deployed, session));
  return async (roots) =>
    mapRoots(await session.resultsOf(roots), async ([root, result]) => {
      const ownPlan = root.directory === planned?.directory ? plan : undefined;
      const examine = async (): Promise<Examination> =>
        ownPlan ? withResourceDrift(await session.examine(root), ownPlan) : session.examine(root);
      const report = ownPlan ? reportOf(await examine(), discovery.settings.ignore) : result.report;
      return { ...result, root, report, examine };
    });
}

function checkOffline(roots: readonly LockedRoot[]): RootReport[] {
  return roots.map(({ report }) => ({ ...report, unchecked: [...report.unchecked, newestLeftOut(report)] }));
}

async function checkAgainstNewest(roots: readonly LockedRoot[], run: Run): Promise<RootReport[]> {
  const comparisons = await withSession(
    run,
    async (session) => {
      const newest = new Map(await session.resultsOf(roots.map(({ root }) => root)));
      return mapRoots(roots, (locked) =>
        compareWithNewest(locked, newest.get(locked.root) ?? locked, session.installer, run.settings.ignore),
      );
    },
    { fresh: true, versions: 'newest' },
  );
  const previews = await previewUpgrades(comparisons, run);
  const reports: RootReport[] = [];
  // One at a time, since each trial may start plugins of its own.
  for (const comparison of comparisons) {
    reports.push({ ...(await reportOn(comparison, run)), upgrades: previews.get(comparison) });
  }
  return reports;
}

/** What kept the newest versions from being checked is reported too: "could not check" is not "no drift". */
async function reportOn(comparison: UpgradeTrial, run: Run): Promise<RootReport> {
  const { locked, newest } = comparison;
  const obstacles = newest.findings.filter((finding) => leavesRunIncomplete(finding) && !hasFinding(locked, finding));
  const unchecked = newest.unchecked.filter(
    ({ what, failed }) => !locked.unchecked.some((item) => item.what === what && item.failed === failed),
  );
  return {
    ...locked,
    findings: [...(await new CauseFinder(comparison, run).findings()), ...obstacles],
    unchecked: [...locked.unchecked, ...unchecked],
  };
}
