// A change is checked under its own settings, so it can switch off the very check that it would fail. Such a suppression
// still applies, since there are good reasons for one. But it is reported on its line, with what it hides, in a finding
// that nothing can switch off. Each finder knows one way to suppress, and to add a way is to add a finder to this list.
import { readConfigFile, Repository, type Discovery, type Root } from '../../deployments/index.js';
import { noProblems } from '../../diagnostics/index.js';
import { mayDestroy, type Change, type RootReport } from '../../findings/index.js';
import { setsUpTheRun } from '../affected/affected.js';
import type { Base } from '../base/base.js';
import { checkSelection } from '../check.js';
import { withProblemsOutsideRoots } from '../folders/outside-roots.js';
import type { TeamPolicies } from '../policies/team-policies.js';
import { selectRoots } from '../selection.js';
import { declarationFiles, droppedChecks, droppedDeployments } from './declarations.js';
import { ignoreRules } from './ignore-rules.js';
import { ignoreComments, ignoredCodes } from './ignored-findings.js';
import { checkSwitchedOff } from './messages.js';
import { retiredPolicies } from './retired-policies.js';
import type { Hidden, Suppression, SuppressionFinder } from './suppression.js';

const FINDERS: readonly SuppressionFinder[] = [
  ignoredCodes,
  ignoreComments,
  droppedChecks,
  droppedDeployments,
  ignoreRules,
  retiredPolicies,
];

/** Adds a finding for each suppression that the base lacks. `compared` is the base that changes are predicted from. */
export async function withSwitchedOffChecks(
  reports: RootReport[],
  { discovery, retired }: TeamPolicies,
  base: Base,
  compared: Base | undefined,
): Promise<RootReport[]> {
  const { settings } = discovery;
  const survey = discovery.surveys.find(({ repository }) => repository.directory === settings.repositoryDirectory);
  if (survey === undefined || base.changedPaths.length === 0) return reports;
  const formerConfig = await readConfigFile(new Repository(settings.repositoryDirectory, base), settings, noProblems());
  const declarations = declarationFiles(survey, formerConfig);
  const rest = base.changedPaths.filter((path) => !declarations.has(path) && !setsUpTheRun(path, settings));
  const recheck = async (other: Discovery, roots: readonly Root[]): Promise<Hidden> => {
    const selection = await selectRoots({ ...other, settings: { ...other.settings, fix: false } }, rest, [], base);
    const wanted = new Map(roots.map((root) => [root.directory, root]));
    const due = selection.roots.flatMap(({ directory }) => wanted.get(directory) ?? []);
    const checked = due.length > 0 ? await checkSelection({ ...selection, roots: due }, compared, []) : undefined;
    return lackedBy(reports, checked?.reports ?? []);
  };
  const suppressions: Suppression[] = [];
  for (const find of FINDERS) {
    suppressions.push(...(await find({ base, discovery, survey, formerConfig, reports, retired, recheck })));
  }
  // Each shard tells what is hidden in its own roots, and the first tells the rest.
  const diagnostics = suppressions
    .filter(({ hidden, isRoutine }) => hidesProblem(hidden) || !(isRoutine === true || settings.shard?.index))
    .map((suppression) => checkSwitchedOff(suppression, settings.repositoryDirectory));
  return withProblemsOutsideRoots(reports, { problems: new Map([[survey, { diagnostics, unchecked: [] }]]) }, settings);
}

function hidesProblem({ findings, destructions = [] }: Hidden): boolean {
  return findings.length + destructions.length > 0;
}

function lackedBy(reports: readonly RootReport[], others: readonly RootReport[]): Hidden {
  const destructionsIn = (some: readonly RootReport[]): (Change & { root: string })[] =>
    some.flatMap(({ root, changes = [] }) => changes.filter(mayDestroy).map((change) => ({ ...change, root })));
  const keyOf = ({ root, deployment, address }: Change & { root: string }): string =>
    [root, deployment, address].join();
  const shown = new Set(reports.flatMap(({ findings }) => findings.map(({ fingerprint }) => fingerprint)));
  const told = new Set(destructionsIn(reports).map(keyOf));
  return {
    findings: others.flatMap(({ findings }) => findings.filter(({ fingerprint }) => !shown.has(fingerprint))),
    destructions: destructionsIn(others).filter((change) => !told.has(keyOf(change))),
  };
}
