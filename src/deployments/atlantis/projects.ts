import { describePlace, limitExceeded, SourceFile, type Problems, type Range } from '../../diagnostics/index.js';
import { absolutePath, expandGlob, relativePath } from '../../host/index.js';
import { append } from '../append.js';
import { declaredFiles, type WrittenText } from '../declared-files.js';
import { missingRoot } from '../messages.js';
import type { Deployment } from '../model.js';
import type { Folder } from '../scan/folder.js';
import type { Repository } from '../scan/repository.js';
import { invalidAtlantisFile, YamlDocument } from './document.js';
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
}

/** The projects of atlantis.yaml, by folder. */
export async function readProjects(repository: Repository, problems: Problems): Promise<Map<string, Project[]>> {
  const { diagnostics } = problems;
  const projects = new Map<string, Project[]>();
  const path = absolutePath(repository.directory, ATLANTIS_FILE);
  const bytes = repository.files.read(path);
  if (typeof bytes === 'string' || repository.files.isPrivate(path)) return projects;
  const file = new SourceFile(path, new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes));
  const yaml = await YamlDocument.parse(file, diagnostics);
  const listed = yaml?.get(yaml.top, 'projects');
  if (yaml === undefined || listed === undefined) return projects;
  const entries = yaml.items(listed);
  if (entries === undefined && (yaml.text(listed) ?? yaml.entries(listed).size > 0)) {
    diagnostics.push(invalidAtlantisFile('"projects" must be a list.', yaml.rangeOf(listed)));
  }
  const workflows = yaml.entries(yaml.get(yaml.top, 'workflows'));
  for (const entry of entries ?? []) {
    const [dir, name, workspace, workflow] = ['dir', 'name', 'workspace', 'workflow'].map((key) =>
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
    const project = { name: name?.text, workspace: workspace?.text ?? 'default', range: (workspace ?? dir).range };
    const steps = workflows.get(workflow?.text ?? 'default');
    for (const directory of await foldersOf(dir, repository, problems)) {
      const environment = new Map([
        ['WORKSPACE', project.workspace],
        ['PROJECT_NAME', project.name ?? ''],
        ['DIR', directory],
        ['REPO_REL_DIR', relativePath(repository.directory, directory)],
      ]);
      const plan = steps ? planArgumentsOf(steps, yaml, environment) : workflow ? undefined : DEFAULT_PLAN;
      append(projects, directory, { ...project, namesWorkflow: steps !== undefined, plan });
    }
  }
  return projects;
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
    const { plan, workspace, range } = project;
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
