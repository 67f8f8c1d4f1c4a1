import { parseModuleSource, TERRAFORM, type FetchedModule, type RemoteSource } from '../../config/index.js';
import type { ConfigFile } from '../../deployments/index.js';
import {
  addProblems,
  limitExceeded,
  LIMITS,
  noProblems,
  quote,
  startOf,
  type Problems,
  type Range,
} from '../../diagnostics/index.js';
import {
  absolutePath,
  Cache,
  entriesOf,
  foldersFrom,
  isWithin,
  nameOf,
  relativePath,
  type FileSystem,
} from '../../host/index.js';
import type { Run, Settings } from '../../options/index.js';
import type { PolicySourceFile } from '../../policies/index.js';
import { withSession } from '../../session/index.js';
import { noPolicies } from './messages.js';

export const POLICY_ENDING = '.policy.hcl';
export const POLICY_TEST_ENDING = '.policytest.hcl';

/** One item of `policies`, from a flag or from .tfwalk.hcl. */
export interface PolicySource {
  readonly text: string;
  readonly range: Range;
  /** The user's own flag may name a folder outside the repository, and a pull request's file may not. */
  readonly isFlag: boolean;
}

/** What a source holds. */
export interface PolicyFolder {
  readonly source: PolicySource;
  readonly policies: readonly PolicySourceFile[];
  /** Anyone who can read the repository's caches may see it. */
  readonly isShareable: boolean;
}

export function sourcesOf({ policies = [] }: Settings, config: ConfigFile): PolicySource[] {
  return [
    ...policies.map((text) => ({ text, range: startOf('<--policies>'), isFlag: true })),
    ...config.written.policies.map((written) => ({ ...written, isFlag: false })),
  ];
}

/** Where a source lies, if it is a folder. */
export function folderOfSource(
  { text, isFlag }: PolicySource,
  repositoryDirectory: string,
  settings: Settings,
): string {
  return absolutePath(isFlag ? settings.workingDirectory : repositoryDirectory, text);
}

export function filesEndingIn(ending: string, folders: readonly string[], files: FileSystem): PolicySourceFile[] {
  return folders
    .flatMap((folder) => entriesOf(files, folder).map(({ name }) => absolutePath(folder, name)))
    .filter((path) => path.endsWith(ending) && !nameOf(path).startsWith('.'))
    .map((path) => policyFileAt(path, files));
}

export function policyFileAt(path: string, files: FileSystem): PolicySourceFile {
  return { path, bytes: files.read(path), isPrivate: files.isPrivate(path) };
}

/** Undefined when the source cannot be had, and the problems then say why. */
export async function readPolicyFolder(
  source: PolicySource,
  repositoryDirectory: string,
  run: Run,
  problems: Problems,
): Promise<PolicyFolder | undefined> {
  const { settings, host } = run;
  const files = host.filesIn(repositoryDirectory);
  const folder = folderOfSource(source, repositoryDirectory, settings);
  if (source.isFlag && !isWithin(repositoryDirectory, folder)) files.admit(folder, 'public');
  const remote = remoteSourceOf(source.text, files.kindOf(folder) === 'directory');
  const fetched = remote && (await fetch(remote, source.range, run, problems));
  if (remote && !fetched) return undefined;
  if (fetched) files.admit(fetched.packageDirectory, 'public');
  const top = fetched?.directory ?? folder;
  const policies = filesEndingIn(POLICY_ENDING, foldersFrom(files, top), files).map((file) => ({
    ...file,
    origin: remote && `${remote.display}, ${relativePath(top, file.path)}`,
  }));
  const { shareableFolders } = new Cache(settings.cacheDirectory);
  const isPublic = [repositoryDirectory, ...shareableFolders].some((each) => isWithin(each, top));
  if (policies.length > 0 && policies.length <= LIMITS.policyFiles.most) {
    const isShareable = isPublic && !policies.some(({ isPrivate }) => isPrivate);
    return { source, policies, isShareable };
  }
  const shown = remote?.display ?? source.text;
  problems.diagnostics.push(
    policies.length > 0
      ? limitExceeded('policyFiles', source.range)
      : noPolicies(shown, files.kindOf(top), source.range),
  );
  return undefined;
}

/** `team/policies/aws` may be a folder or a registry's address. A URL is never a folder, whatever a change adds. */
function remoteSourceOf(text: string, isFolder: boolean): RemoteSource | undefined {
  const source = parseModuleSource(text, TERRAFORM.registryHost);
  if (source.kind === 'local' || source.kind === 'problem') return undefined;
  if (source.kind === 'registry') return isFolder ? undefined : source;
  return source.method === 'file' ? undefined : source;
}

async function fetch(
  source: RemoteSource,
  range: Range,
  run: Run,
  problems: Problems,
): Promise<FetchedModule | undefined> {
  const own = noProblems();
  // No root is named, so that no copy in a committed .terraform folder can stand in for the policies.
  const request = { source, constraint: undefined, key: 'policies', range, rootDirectory: run.settings.cacheDirectory };
  const fetched = await withSession(run, ({ installer }) => installer.fetchModule(request, own));
  const what = `The policies of ${quote(source.display)}`;
  addProblems(problems, { ...own, unchecked: own.unchecked.map((item) => ({ ...item, what })) });
  return fetched;
}
