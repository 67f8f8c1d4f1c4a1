import { describePlace, limitExceeded, type Problems, type Range, type Unchecked } from '../../diagnostics/index.js';
import { absolutePath, expandGlob, relativePath } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import { append } from '../append.js';
import { declaredFiles, type WrittenText } from '../declared-files.js';
import { missingRoot } from '../messages.js';
import type { DeclaredTool, Deployment, Root } from '../model.js';
import type { Folder } from '../scan/folder.js';
import type { Repository } from '../scan/repository.js';
import { invalidAtlantisFile, PlacedYaml, yamlFileAt } from './document.js';
import { baseBranchOf, rulesOut, sharedTool, toolOf } from './project-settings.js';
import { DEFAULT_PLAN, planArgumentsOf, type PlanArguments } from './workflow.js';

export const ATLANTIS_FILE = 'atlantis.yaml';

export interface Project {
  readonly name: string | undefined;
  readonly workspace: string;
  readonly range: Range;
  /** Without one, the server may have a workflow of its own. */
  readonly namesWorkflow: boolean;
  /** Undefined when the file does not show it. */
  readonly plan: PlanArguments | undefined;
  readonly tool: DeclaredTool;
  /** Its `branch` does not match the branch that the change is for. */
  readonly isForOtherBranches: boolean;
}

/** The projects of atlantis.yaml, by folder. */
export async function readProjects(
  repository: Repository,
  settings: Settings,
  problems: Problems,
): Promise<Map<string, Project[]>> {
  const { diagnostics } = problems;
  const projects = new Map<string, Project[]>();
  const file = yamlFileAt(absolutePath(repository.directory, ATLANTIS_FILE), repository);
  // Every second byte of such a text is zero.
  if (file?.text.includes('\0')) problems.unchecked.push(notUtf8({ file, start: 0, end: 0 }));
  if (!file || file.text.includes('\0')) return projects;
  const yaml = await PlacedYaml.parse(file, diagnostics);
  const listed = yaml?.get(yaml.top, 'projects');
  if (yaml === undefined || listed === undefined) return projects;
  const entries = yaml.items(listed);
  if (entries === undefined && (yaml.text(listed) ?? yaml.entries(listed).size > 0)) {
    diagnostics.push(invalidAtlantisFile('"projects" must be a list.', yaml.rangeOf(listed)));
  }
  const workflows = yaml.entries(yaml.get(yaml.top, 'workflows'));
  const baseBranch = await baseBranchOf(repository, settings);
  for (const entry of entries ?? []) {
    const [dir, name, workspace, workflow, branch] = ['dir', 'name', 'workspace', 'workflow', 'branch'].map((key) =>
      yaml.text(yaml.get(entry, key)),
    );
    if (yaml.isExhausted) {
      diagnostics.push(limitExceeded('yamlPunctuation', yaml.rangeOf(entry)));
      return new Map();
    }
    if (dir === undefined) {
      diagnostics.push(invalidAtlantisFile('This project needs a "dir": the folder of its root.', yaml.rangeOf(entry)));
      continue;
    }
    const project = {
      name: name?.text,
      workspace: workspace?.text ?? 'default',
      range: (workspace ?? dir).range,
      tool: toolOf(entry, yaml, diagnostics),
      isForOtherBranches: branch !== undefined && (await rulesOut(branch, baseBranch, diagnostics)),
    };
    // A workflow counts only for the projects that name it, even one that is called "default".
    const steps =
      workflow && (workflows.get(workflow.text) ?? yaml.get(yaml.get(yaml.top, 'workflows'), workflow.text));
    for (const directory of await foldersOf(dir, repository, problems)) {
      const environment = new Map([
        ['WORKSPACE', project.workspace],
        ['PROJECT_NAME', project.name ?? ''],
        ['DIR', directory],
        ['REPO_REL_DIR', relativePath(repository.directory, directory)],
      ]);
      if (baseBranch !== undefined) environment.set('BASE_BRANCH_NAME', baseBranch);
      const plan = steps ? planArgumentsOf(steps, yaml, environment) : workflow ? undefined : DEFAULT_PLAN;
      append(projects, directory, { ...project, namesWorkflow: steps !== undefined, plan });
    }
  }
  return projects;
}

function notUtf8(subject: Range): Unchecked {
  const reason =
    'It seems to be saved as UTF-16, so its projects were not read, and deployments were guessed. Save it as UTF-8.';
  return { what: ATLANTIS_FILE, reason, subject, failed: false };
}

/** Atlantis fails on a folder that is gone only when it is asked to plan there, so that is a warning. */
async function foldersOf(
  { text, range }: WrittenText,
  repository: Repository,
  { diagnostics }: Problems,
): Promise<string[]> {
  const matches = await expandGlob(repository.files, repository.directory, text.replace(/^\/+/, ''));
  const absentPath = absolutePath(repository.directory, text);
  if (matches.length === 0 && !repository.wouldIgnore(absentPath)) {
    const names = repository.configurationFolderNames();
    diagnostics.push({ ...missingRoot(text, names, range), severity: 'warning', absentPath });
  }
  return matches.filter((folder) => repository.holdsConfiguration(folder));
}

/** What the projects of a root say of it, besides its deployments. */
export function factsOfProjects(
  projects: readonly Project[],
): Pick<Root, 'tool' | 'skippedDeployments' | 'isForOtherBranches'> {
  const skipped = projects.filter(({ isForOtherBranches }) => isForOtherBranches);
  const isForOtherBranches = skipped.length === projects.length;
  const counted = isForOtherBranches ? projects : projects.filter((project) => !project.isForOtherBranches);
  const tool = sharedTool(counted.map((project) => project.tool));
  if (skipped.length === 0) return { tool };
  return { tool, isForOtherBranches, skippedDeployments: skipped.map(({ name, workspace }) => name ?? workspace) };
}

/** What Atlantis plans of a root. Where the file does not show a project's variable files, `guess` finds them. */
export function deploymentsOfProjects(
  root: Folder,
  projects: readonly Project[],
  guess: (project: Project) => readonly Deployment[],
  repository: Repository,
  problems: Problems,
): Deployment[] {
  const { directory } = root;
  const automatic = new Set(root.automaticFiles.flatMap(({ variables }) => variables));
  const lacksValues = [...root.required].some((name) => !automatic.has(name));
  return projects.flatMap((project): readonly Deployment[] => {
    const { plan, range } = project;
    const workspace = plan?.workspace ?? project.workspace;
    const reason = `declared at ${describePlace(range)}`;
    const deployment = {
      name: project.name ?? workspace,
      source: 'atlantis',
      reason,
      workspace,
      varFiles: [],
    } as const;
    const ofWorkspace = `env/${workspace}.tfvars`;
    const hasOwnFile = plan?.isBuiltIn === true && repository.files.kindOf(`${directory}/${ofWorkspace}`) === 'file';
    if (plan === undefined || (!project.namesWorkflow && !hasOwnFile && lacksValues)) {
      const guesses = guess(project);
      return guesses.length > 0 ? guesses : [{ ...deployment, guessed: plan === undefined && root.variables.size > 0 }];
    }
    const written = [...plan.files, ...(hasOwnFile ? [{ text: ofWorkspace, range }] : [])];
    const isMadeByScript = ({ text }: WrittenText): boolean =>
      plan.runsScripts && repository.files.kindOf(absolutePath(directory, text)) === 'missing';
    const present = written.filter((file) => !isMadeByScript(file));
    const files = declaredFiles(present, directory, repository, problems);
    if (files === undefined) return [];
    const isPartial = files.isPartial === true || plan.runsScripts;
    return [{ ...deployment, ...files, guessed: false, values: plan.values, isPartial }];
  });
}
