import { holdsConfiguration, type Root } from '../../deployments/index.js';
import type { Finding, RootReport } from '../../findings/index.js';
import { parentOf, relativePath } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { withSession, type ComparedRoot } from '../../session/index.js';
import type { Base } from '../base/base.js';
import { pairWithBase } from '../base/former-roots.js';
import { withProblemsOutsideRoots } from '../folders/outside-roots.js';
import { withLowestVersions } from '../lowest-versions/lowest-versions.js';
import { selectRoots, type RootSelection } from '../selection.js';
import { FindingMatcher, isExcusable } from './matcher.js';

/** Marks the findings that the base has too. Only the roots with findings are checked again, as they were then. */
export async function markFoundIn(
  base: Base,
  reports: RootReport[],
  selection: RootSelection,
  flag: 'inBaseline' | 'isOld',
): Promise<RootReport[]> {
  const paths = reports.flatMap(({ findings }) => findings.filter(mayBeOld).map(({ location }) => location.path));
  if (paths.length === 0) return reports;
  const { settings } = selection.discovery;
  const inBase = { settings, host: base.host };
  const { roots } = await pairWithBase(base, selection);
  const baseFiles = base.host.filesIn(settings.repositoryDirectory);
  const existed = (folder: string): boolean => holdsConfiguration(baseFiles, folder);
  const matcher = new FindingMatcher(base.renames, await base.linesOf(paths), existed);
  const byDirectory = new Map(roots.map((root) => [root.directory, root]));

  /** For a new root, the modules in which it has findings: they may have been broken already. */
  const counterpartsOf = ({ directory, findings }: RootReport): Root[] => {
    const root = byDirectory.get(directory);
    if (!findings.some(mayBeOld) || !root?.former) return [];
    if (root.former.root) return [asItWas(root, root.former.root)];
    const folders = new Set(findings.map(({ location }) => matcher.formerFolder(parentOf(location.path))));
    return [...folders].filter(existed).map((folder) => moduleAt(folder, settings));
  };

  const counterparts = reports.map(counterpartsOf);
  const checked = await withSession(inBase, (session) => session.checkAll(counterparts.flat()));
  const before = settings.minimumVersions ? await withLowestVersions(checked, counterparts.flat(), inBase) : checked;
  const hasOutside = [...selection.problems.values()].some(({ diagnostics }) => diagnostics.length > 0);
  const outside = hasOutside ? await findingsOutsideRoots(base, settings) : [];
  const marked: RootReport[] = [];
  for (const [at, report] of reports.entries()) {
    const old = before.splice(0, counterparts[at]?.length).flatMap(({ findings }) => findings);
    const known = matcher.alsoIn(
      [...old, ...outside],
      flag === 'isOld' ? report.findings : report.findings.filter(isExcusable),
    );
    const mark = (finding: Finding): Finding => ({ ...finding, [flag]: known.has(finding) });
    marked.push({ ...report, findings: report.findings.map(mark) });
  }
  return marked;
}

function mayBeOld({ stage }: Finding): boolean {
  return stage !== 'change';
}

/** Those in the files that no root reads, such as a variable file that does not parse. */
async function findingsOutsideRoots(base: Base, settings: Settings): Promise<Finding[]> {
  const { problems } = await selectRoots(await base.discovery(), undefined, []);
  return withProblemsOutsideRoots([], { problems }, settings).flatMap(({ findings }) => findings);
}

/** With only the deployments that this run checks, under the names that they have now. */
function asItWas({ deployments, former }: ComparedRoot, root: Root): Root {
  const checked = new Set(deployments.map(({ name }) => name));
  const names = new Map(
    former?.pairs.flatMap(({ deployment, formerNames: [name] }) =>
      checked.has(deployment) ? [[name, deployment]] : [],
    ),
  );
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
