import { holdsConfiguration, type Root } from '../../deployments/index.js';
import type { Finding, RootReport } from '../../findings/index.js';
import { parentOf, relativePath } from '../../host/index.js';
import { UsageError, type Settings } from '../../options/index.js';
import { withSession, type ComparedRoot } from '../../session/index.js';
import { findBase } from '../base/base.js';
import { ChangedLines } from '../base/changed-lines.js';
import { pairWithBase } from '../base/former-roots.js';
import { withProblemsOutsideRoots } from '../folders/outside-roots.js';
import { withLowestVersions } from '../lowest-versions/lowest-versions.js';
import { selectRoots, type Selection } from '../selection.js';
import { FindingMatcher } from './matcher.js';

/**
 * Marks the findings that a git ref has too. Only the roots with findings are checked again, as they were then.
 * Throws a `GitError`.
 */
export async function markBaseline(
  reports: RootReport[],
  ref: string,
  selection: Selection,
  settings: Settings,
): Promise<RootReport[]> {
  const base = await findBase(ref, settings);
  if (reports.every(({ findings }) => findings.length === 0)) return reports;
  const { baseHost: host, roots } = await pairWithBase(ref, selection, settings);
  const baseFiles = host.filesIn(base.git.topLevel);
  const existed = (folder: string): boolean => holdsConfiguration(baseFiles, folder);
  const matcher = new FindingMatcher(await ChangedLines.since(base), existed);
  const byDirectory = new Map(roots.map((root) => [root.directory, root]));

  /** For a new root, the modules in which it has findings: they may have been broken already. */
  const counterpartsOf = ({ directory, findings }: RootReport): Root[] => {
    const root = byDirectory.get(directory);
    if (findings.length === 0 || !root?.former) return [];
    if (root.former.root) return [asItWas(root, root.former.root)];
    const folders = new Set(findings.map(({ location }) => matcher.formerFolder(parentOf(location.path))));
    return [...folders].filter(existed).map((folder) => moduleAt(folder, settings));
  };

  const counterparts = reports.map(counterpartsOf);
  const checked = await withSession({ ...settings, host }, (session) => session.checkAll(counterparts.flat()));
  const before = settings.minimumVersions
    ? await withLowestVersions(checked, counterparts.flat(), { ...settings, host })
    : checked;
  const hasOutside = [...selection.problems.values()].some(({ diagnostics }) => diagnostics.length > 0);
  const outside = hasOutside ? await findingsOutsideRoots({ ...settings, host }) : [];
  const marked: RootReport[] = [];
  for (const [at, report] of reports.entries()) {
    const old = before.splice(0, counterparts[at]?.length).flatMap(({ findings }) => findings);
    const known = await matcher.alsoIn([...old, ...outside], report.findings);
    const mark = (finding: Finding): Finding => ({ ...finding, inBaseline: known.has(finding) });
    marked.push({ ...report, findings: report.findings.map(mark) });
  }
  return marked;
}

/** Those in the files that no root reads, such as a variable file that does not parse. */
async function findingsOutsideRoots(settings: Settings): Promise<Finding[]> {
  try {
    const whole = { ...settings, changedSince: undefined, changedFiles: undefined };
    return withProblemsOutsideRoots([], await selectRoots(whole, []), whole).flatMap(({ findings }) => findings);
  } catch (failure) {
    // The paths to check are new.
    if (failure instanceof UsageError) return [];
    throw failure;
  }
}

/** With only the deployments that this run checks, under the names that they have now. */
function asItWas({ deployments, former }: ComparedRoot, root: Root): Root {
  const checked = new Set(deployments.map(({ name }) => name));
  const names = new Map(former?.deploymentNames.filter(([now]) => checked.has(now)).map(([now, then]) => [then, now]));
  const kept = root.deployments.flatMap((deployment) => {
    const name = names.get(deployment.name);
    return name === undefined ? [] : [{ ...deployment, name }];
  });
  return { ...root, checkedThrough: undefined, deployments: kept };
}

function moduleAt(directory: string, { repositoryDirectory, workingDirectory }: Settings): Root {
  const name = relativePath(workingDirectory, directory);
  return { name, directory, repositoryDirectory, role: 'module', deployments: [] };
}
