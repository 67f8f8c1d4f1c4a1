import { isConfigurationFile } from '../../config/index.js';
import type { Root } from '../../deployments/index.js';
import { codeIs } from '../../diagnostics/index.js';
import { leavesRunIncomplete, type Finding, type Location, type RootReport } from '../../findings/index.js';
import { destinationOf, nameOf, parentOf } from '../../host/index.js';
import type { Run } from '../../options/index.js';
import type { ComparedRoot, Session } from '../../session/index.js';
import { testFilesOf } from './test-files.js';

/** What the callers of a module left unchecked of it. */
interface Gaps {
  /** No caller got as far as loading it. */
  readonly everything: boolean;
  /** No caller has an instance of it. */
  readonly plan: boolean;
  readonly tests: boolean;
  /** What the change does to callers in other repositories. */
  readonly interface: boolean;
}

/** Checks the folders. A called module is checked through its callers, and alone only for what they leave out. */
export async function checkFolders(
  session: Pick<Session, 'checkAll'>,
  roots: readonly ComparedRoot[],
  run: Run,
): Promise<RootReport[]> {
  const callers = await session.checkAll(roots.filter(({ checkedThrough }) => checkedThrough === undefined));
  const modules = roots.filter(({ checkedThrough }) => checkedThrough !== undefined);
  if (modules.length === 0) return callers;
  const byName = new Map(callers.map((report) => [report.root, report]));
  const realFolders = (which: 'loaded' | 'planned'): Set<string> =>
    new Set(
      Array.from(new Set(callers.flatMap(({ modules }) => modules?.[which] ?? [])), (path) => destinationOf(path)),
    );
  const [loaded, planned] = [realFolders('loaded'), realFolders('planned')];
  const gapsOf = (module: ComparedRoot): Gaps => {
    const directory = destinationOf(module.directory);
    // Callers that the change cannot affect cover it as they did before.
    const isDue = !module.isLinkTarget && module.checkedThrough?.some((name) => byName.has(name)) === true;
    const plan = isDue && run.settings.planChecks && !planned.has(directory);
    const everything = isDue && !loaded.has(directory);
    return {
      everything,
      plan,
      tests: testFilesOf(module, run).length > 0,
      interface: module.former?.isChangedLibrary === true,
    };
  };
  const gaps = new Map(modules.map((module) => [module.directory, gapsOf(module)]));
  const alone = await session.checkAll(
    modules.filter(({ directory }) => Object.values(gaps.get(directory) ?? {}).includes(true)),
  );
  const reports = new Map([...callers, ...alone].map((report) => [report.directory, report]));
  return roots.map((root) => {
    const [report, gap] = [reports.get(root.directory), gaps.get(root.directory)];
    if (report && (gap === undefined || gap.everything)) return report;
    const covered = coveredReport(root, byName);
    return report && gap ? { ...covered, ignored: report.ignored, ...whatCallersMissed(report, gap, loaded) } : covered;
  });
}

function coveredReport(
  { name, directory, checkedThrough }: Root,
  callers: ReadonlyMap<string, RootReport>,
): RootReport {
  const [dialect = 'terraform'] = checkedThrough?.flatMap((caller) => callers.get(caller)?.dialect ?? []) ?? [];
  const nothing = { deployments: [], findings: [], providers: [], unchecked: [] };
  return { root: name, directory, dialect, role: 'module', checkedThrough, ...nothing };
}

/** Alone, a module gets other provider versions than from its callers, so what a provider says of it is left out. */
function whatCallersMissed(
  { directory, findings, unchecked, tests, runnableTests }: RootReport,
  gaps: Gaps,
  loaded: ReadonlySet<string>,
): Pick<RootReport, 'findings' | 'unchecked' | 'tests' | 'runnableTests'> {
  const isOfTests = ({ path }: Location): boolean => {
    const folder = destinationOf(parentOf(path));
    const isCovered = loaded.has(folder) || parentOf(path) === directory;
    return gaps.tests && !(isCovered && isConfigurationFile(nameOf(path)));
  };
  const isOfPlan = ({ stage, code }: Finding): boolean =>
    gaps.plan && (stage === 'plan' || stage === 'apply') && !codeIs(code, 'titledByProvider');
  return {
    tests,
    runnableTests,
    findings: findings.filter(
      (each) =>
        each.stage === 'change' ||
        each.stage === 'test' ||
        isOfTests(each.location) ||
        isOfPlan(each) ||
        (gaps.tests && leavesRunIncomplete(each)),
    ),
    unchecked: unchecked.filter(({ location, failed }) => isOfTests(location) || (gaps.tests && failed)),
  };
}
