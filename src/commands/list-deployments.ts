import { discover, type Deployment, type Root } from '../deployments/index.js';
import { counted, listOf } from '../diagnostics/index.js';
import { conclude, numberCopies, type RunReport } from '../findings/index.js';
import { relativePath } from '../host/index.js';
import { startRun, type Options } from '../options/index.js';
import { Bases } from './base/base.js';
import { withProblemsOutsideRoots } from './folders/outside-roots.js';
import type { ListingFormat } from './formats.js';
import type { Generated } from './generate.js';
import { changedPathsOf, selectRoots, type RootSelection } from './selection.js';

interface Listed extends Pick<Root, 'name' | 'role' | 'checkedThrough'> {
  /** With paths from the root, and the files that are loaded by name in front. */
  readonly deployments: readonly Deployment[];
}

const MOST_CALLERS = 5;

/** What `validate` would check with these options, and why. With no path, the working directory is searched. */
export async function listDeployments(options: Options, format: ListingFormat): Promise<Generated> {
  const { selection, report } = await selectForListing(options);
  const roots = selection.roots.map((root): Listed => {
    const survey = selection.discovery.surveys.find(
      ({ repository }) => repository.directory === root.repositoryDirectory,
    );
    const automatic = survey?.repository.folder(root.directory).automaticFiles.map(({ name }) => name) ?? [];
    const deployments = root.deployments.map((deployment) => ({
      ...deployment,
      varFiles: [...automatic, ...deployment.varFiles.map((path) => relativePath(root.directory, path))],
    }));
    return { ...root, deployments };
  });
  const lines = format === 'json' ? roots.map(asJson) : [...roots.flatMap(asText), ...summaryOf(roots, report)];
  return { text: lines.map((line) => `${line}\n`).join(''), report };
}

/** The report holds only what is wrong with the declarations, and the files that nothing reads. */
export async function selectForListing(options: Options): Promise<{ selection: RootSelection; report: RunReport }> {
  const notes: string[] = [];
  const recursive = options.recursive === true || !options.paths?.length;
  const run = startRun({ ...options, recursive });
  const selection = await selectRoots(await discover(run), await changedPathsOf(run, new Bases(run), notes), notes);
  const { settings } = selection.discovery;
  const roots = numberCopies(withProblemsOutsideRoots([], selection, settings));
  return { selection, report: conclude(settings, { roots, skippedRoots: [], notes }) };
}

function asJson({ name, role, checkedThrough, deployments }: Listed): string {
  return JSON.stringify({
    root: name,
    role,
    checked_through: checkedThrough,
    deployments: deployments.map(({ name, source, guessed, reason, varFiles, workspace, values = [] }) => {
      const variables = values.map((value) => value.name);
      return { name, source, guessed, reason, var_files: varFiles, workspace: workspace ?? null, variables };
    }),
  });
}

function asText({ name, role, checkedThrough, deployments }: Listed): string[] {
  if (checkedThrough) {
    const rest = checkedThrough.length - MOST_CALLERS;
    const callers = [...checkedThrough.slice(0, MOST_CALLERS), ...(rest > 0 ? [`${rest} more`] : [])];
    return [`${name}: module, checked through ${listOf(callers)}`];
  }
  if (role === 'module') return [`${name}: module that nothing calls, checked alone`];
  if (deployments.length === 0) return [`${name}: ${role} with no deployment, so its variables are unknown`];
  return [`${name}: ${role}`, ...deployments.flatMap(deploymentText)];
}

function deploymentText({ name, guessed, reason, varFiles, workspace, values = [] }: Deployment): string[] {
  const facts = [
    ['files', varFiles],
    ['workspace', workspace === undefined ? [] : [workspace]],
    ['values', values.map((value) => (value.text === undefined ? `${value.name} (unknown)` : value.name))],
  ] as const;
  return [
    `  ${name}: ${guessed ? `guessed, since ${reason}` : reason}`,
    ...facts.flatMap(([label, items]) => (items.length > 0 ? `    ${label}: ${items.join(', ')}` : [])),
  ];
}

function summaryOf(roots: readonly Listed[], report: RunReport): string[] {
  const deployments = roots.flatMap((root) => root.deployments);
  const guessed = deployments.filter((deployment) => deployment.guessed).length;
  const modules = roots.filter(({ role }) => role === 'module').length;
  const remarks = report.roots.flatMap(({ findings, unchecked }) => [
    ...findings.filter(({ severity }) => severity === 'warning').map(({ detail }) => `Warning: ${detail}`),
    ...unchecked.map(({ what, reason }) => `Not checked: ${what}. ${reason}`),
  ]);
  return [
    '',
    ...(report.failureReason === undefined ? remarks : []),
    `${counted(deployments.length, 'deployment')} (${guessed} guessed) of ${counted(roots.length - modules, 'root')}, and ${counted(modules, 'module')}.`,
  ];
}
