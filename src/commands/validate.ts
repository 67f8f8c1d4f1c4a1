import { isConfigurationFile } from '../config/index.js';
import { discover } from '../deployments/index.js';
import { conclude, numberCopies, type RunReport } from '../findings/index.js';
import { nameOf, parentOf } from '../host/index.js';
import { startRun, type Options, type Run } from '../options/index.js';
import { Bases } from './base/base.js';
import { notPredictedIn } from './base/not-predicted.js';
import { placeInDiff } from './base/place-in-diff.js';
import { basesOf } from './base/wanted-bases.js';
import { markFoundIn } from './baseline/baseline.js';
import { checkSelection } from './check.js';
import { writePlanFiles } from './plan-files.js';
import { withFragmentHints } from './folders/fragments.js';
import { withProblemsOutsideRoots } from './folders/outside-roots.js';
import { withGate } from './gate.js';
import { withLowestVersions } from './lowest-versions/lowest-versions.js';
import { underFormerPolicies, withTeamPolicies, withUndecidedPoliciesFolded } from './policies/team-policies.js';
import { withPolicyTests } from './policies/tests.js';
import { changedPathsOf, selectRoots } from './selection.js';
import { onStagedFiles } from './staged.js';
import { withSwitchedOffChecks } from './switched-off/switched-off.js';

/** Checks roots as `terraform validate` would, and further. It rejects with a `UsageError` if it cannot start. */
export async function validate(options: Options = {}): Promise<RunReport> {
  const notes: string[] = [];
  const given = startRun(options);
  const run = options.staged ? await onStagedFiles(given, notes) : given;
  if (!run.settings.staged || !run.settings.fix) {
    return withGate(await validateRun(run, new Bases(run), notes), run.settings);
  }
  // Fixes go to the disk, and do not mend the commit until they are staged.
  const { changedFiles } = run.settings;
  const fixing = await validate({ ...options, staged: false, changedFiles });
  const report = await validate({ ...options, fix: false });
  return { ...report, notes: [...new Set([...fixing.notes, ...report.notes])] };
}

/** For a caller that has looked at the base already. The gate is left to it. */
export async function validateRun(given: Run, bases: Bases, notes: string[] = []): Promise<RunReport> {
  const changed = await changedPathsOf(given, bases, notes);
  const wanted = await basesOf(given.settings, bases, notes);
  const changedPaths = changed ?? wanted.ofChange?.changedPaths ?? [];
  const discovery = await discover(keepingTracked(given, changedPaths), async () => wanted.ofChange?.discovery());
  const { settings, host } = discovery;
  const policies = await withTeamPolicies(discovery, wanted, changedPaths);
  const selection = await selectRoots(policies.discovery, changed, notes, wanted.since);
  const { planDirectory } = settings;
  const checked = await checkSelection(selection, wanted.compared, notes, planDirectory !== undefined);
  if (planDirectory !== undefined) notes.push(writePlanFiles(checked.plans, planDirectory, settings));
  if (settings.fix) bases.forgetDifferences();
  const { ofChange, baseline, compared } = settings.fix ? await basesOf(settings, bases, []) : wanted;

  let reports = withUndecidedPoliciesFolded(checked.reports);
  if (settings.minimumVersions) reports = await withLowestVersions(reports, selection.roots, discovery);
  const notPredicted = wanted.compared ? notPredictedIn(reports, discovery, wanted.compared) : wanted.notPredicted;
  reports = withProblemsOutsideRoots(reports, selection, settings);
  const former = baseline ?? compared;
  if (former) {
    const asItWas = await underFormerPolicies(selection, former);
    reports = await markFoundIn(former, reports, asItWas, baseline ? 'inBaseline' : 'isOld');
  }
  reports = withProblemsOutsideRoots(reports, policies, settings);
  if (settings.checks.includes('tests')) reports = await withPolicyTests(reports, discovery);
  if (ofChange) reports = await withSwitchedOffChecks(reports, policies, ofChange, wanted.compared);
  reports = withFragmentHints(numberCopies(reports), discovery);
  if (ofChange) reports = await placeInDiff(reports, ofChange, host.filesIn(settings.repositoryDirectory));
  const { skippedRoots } = selection;
  return conclude(settings, {
    roots: reports,
    skippedRoots,
    noLongerManaged: checked.noLongerManaged,
    notPredicted,
    notes,
  });
}

/** A file or a module that git had is not one that a build step makes, whatever `.gitignore` says once it is deleted. */
function keepingTracked({ settings, host }: Run, changedPaths: readonly string[]): Run {
  const files = host.filesIn(settings.repositoryDirectory);
  const deleted = changedPaths.filter((path) => files.kindOf(path) === 'missing');
  const modules = new Set(deleted.filter((path) => isConfigurationFile(nameOf(path))).map(parentOf));
  const gone = [...modules].filter((folder) => files.kindOf(folder) === 'missing');
  return { settings, host: host.neverIgnoring([...deleted, ...gone]) };
}
