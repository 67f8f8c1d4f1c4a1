// What a project says of when it is planned, and with which tool.
import { compareVersions, parseVersion } from '../../config/index.js';
import type { Diagnostics } from '../../diagnostics/index.js';
import { GitError } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import type { WrittenText } from '../declared-files.js';
import { placeOf, type DeclaredTool } from '../model.js';
import type { Repository } from '../scan/repository.js';
import { invalidAtlantisFile, type PlacedYaml } from './document.js';

const DISTRIBUTIONS = ['terraform', 'opentofu'] as const;

/** The branch that the change is to be merged into, if that is known. */
export async function baseBranchOf(
  { host, directory }: Repository,
  { baseBranch, compare }: Settings,
): Promise<string | undefined> {
  try {
    return baseBranch ?? (compare === undefined ? undefined : await host.gitAt(directory)?.branchNamed(compare));
  } catch (failure) {
    if (failure instanceof GitError) return undefined;
    throw failure;
  }
}

/** Whether a project's `branch` keeps it from being planned. When the base branch is not known, it does not. */
export async function rulesOut(
  { text, range }: WrittenText,
  baseBranch: string | undefined,
  diagnostics: Diagnostics,
): Promise<boolean> {
  const { RE2JS, RE2JSSyntaxException } = await import('re2js');
  const [, source] = /^\/(.*)\/$/s.exec(text) ?? [];
  try {
    if (source !== undefined) return !RE2JS.compile(source).test(baseBranch ?? '') && baseBranch !== undefined;
  } catch (failure) {
    if (!(failure instanceof RE2JSSyntaxException)) throw failure;
  }
  diagnostics.push(
    invalidAtlantisFile('"branch" must be a regular expression between slashes, such as /^main$/.', range),
  );
  return false;
}

export function toolOf(project: unknown, yaml: PlacedYaml, diagnostics: Diagnostics): DeclaredTool {
  const [distribution, version] = ['terraform_distribution', 'terraform_version'].map((key) =>
    yaml.text(yaml.get(project, key)),
  );
  const dialect = DISTRIBUTIONS.find((name) => name === distribution?.text);
  const text = version?.text.replace(/^v/, '') ?? '';
  const isVersion = parseVersion(text) !== undefined;
  if (distribution && !dialect) {
    diagnostics.push(
      invalidAtlantisFile('"terraform_distribution" must be "terraform" or "opentofu".', distribution.range),
    );
  }
  if (version && !isVersion) {
    diagnostics.push(invalidAtlantisFile('"terraform_version" must be one version, such as v1.9.8.', version.range));
  }
  return { dialect, version: version && isVersion ? { text, place: placeOf(version.range) } : undefined };
}

/** A root is loaded once for all its projects: with the tool that they agree on, and the oldest release that one names. */
export function sharedTool(tools: readonly DeclaredTool[]): DeclaredTool | undefined {
  const [dialect, other] = new Set(tools.flatMap((tool) => tool.dialect ?? []));
  const versions = tools.flatMap(({ version }) => {
    const parsed = version && parseVersion(version.text);
    return parsed ? { version, parsed } : [];
  });
  const [oldest] = versions.sort((a, b) => compareVersions(a.parsed, b.parsed));
  return other === undefined && (dialect ?? oldest) ? { dialect, version: oldest?.version } : undefined;
}
