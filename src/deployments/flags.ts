import { quote } from '../diagnostics/index.js';
import { expandGlob, isGlob, isWithin, relativePath, splitGlob, type Host } from '../host/index.js';
import { UsageError, type Run } from '../options/index.js';
import { mentions, plain } from './discovery/names.js';
import type { Deployment, Root } from './model.js';

type RootFolder = Pick<Root, 'directory' | 'repositoryDirectory'>;

interface Layers {
  readonly files: readonly string[];
  /** The files that tell it from the others. */
  readonly chosen: readonly string[];
}

/** One deployment for each way to take a file from every layer. In a monorepo, a pattern may suit some roots only. */
export async function deploymentsOfFlags(root: RootFolder, { settings, host }: Run): Promise<Deployment[]> {
  const { varFileLayers, varFiles } = settings;
  let stacks: Layers[] = [{ files: [], chosen: [] }];
  for (const patterns of [...varFileLayers.map((pattern) => [pattern]), varFiles]) {
    const matches = await filesMatching(patterns, root, host);
    if (matches.length === 0) continue;
    const isChoice = patterns === varFiles || patterns.some(isGlob);
    // `common.tfvars` under `*.tfvars` is no deployment of its own.
    const others = (files: readonly string[]): string[] => matches.filter((path) => !isChoice || !files.includes(path));
    stacks = stacks.flatMap(({ files, chosen }) =>
      others(files).length === 0
        ? { files, chosen }
        : others(files).map((path) => ({ files: [...files, path], chosen: isChoice ? [...chosen, path] : chosen })),
    );
  }
  return stacks
    .filter(({ files }) => files.length > 0)
    .map(({ files, chosen }) => ({
      name: (chosen.length > 0 ? chosen : files.slice(-1)).map((path) => relativePath(root.directory, path)).join('+'),
      source: 'flags',
      guessed: false,
      reason: 'its variable files were given',
      varFiles: files,
      workspace: undefined,
    }));
}

/** Puts the deployments in the workspaces that were given. One that is named for a workspace belongs in that one. */
export function inWorkspaces(deployments: readonly Deployment[], workspaces: readonly string[]): Deployment[] {
  if (workspaces.length === 0) return [...deployments];
  return workspaces.flatMap((workspace) => {
    const own = deployments.filter((each) => belongsIn(workspace, each));
    if (own.length > 0) return own.map((each) => ({ ...each, workspace }));
    return deployments.map((each) => {
      const isPlain = each.varFiles.length === 0 && deployments.length === 1;
      const name = workspaces.length === 1 ? each.name : isPlain ? workspace : `${each.name}@${workspace}`;
      return { ...each, name, workspace };
    });
  });
}

function belongsIn(workspace: string, { source, name, workspace: declared }: Deployment): boolean {
  return declared === workspace || (source === 'discovery' && mentions(plain(workspace), plain(name)));
}

/** A pattern that suits no root is most likely misspelt, and the run would silently pass. */
export async function requireVariableFiles(roots: readonly RootFolder[], { settings, host }: Run): Promise<void> {
  for (const pattern of [...settings.varFileLayers, ...settings.varFiles]) {
    if (await matchesInSomeRoot(pattern, roots, host)) continue;
    throw new UsageError(`No variable file matches ${quote(pattern)}. The pattern is relative to each root's folder.`);
  }
}

async function matchesInSomeRoot(pattern: string, roots: readonly RootFolder[], host: Host): Promise<boolean> {
  for (const root of roots) {
    if ((await filesMatching([pattern], root, host)).length > 0) return true;
  }
  return false;
}

/** The user's own patterns may name places outside the repository. */
async function filesMatching(patterns: readonly string[], root: RootFolder, host: Host): Promise<string[]> {
  if (patterns.length === 0) return [];
  const { directory, repositoryDirectory } = root;
  const bases = patterns.map((pattern) => splitGlob(directory, pattern).base);
  const files = host.filesIn(repositoryDirectory, ...bases.filter((base) => !isWithin(repositoryDirectory, base)));
  const matches = await Promise.all(patterns.map((pattern) => expandGlob(files, directory, pattern)));
  return [...new Set(matches.flat())].filter((path) => files.kindOf(path) !== 'directory');
}
