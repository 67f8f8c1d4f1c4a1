import { createHash } from 'node:crypto';
import { readConfigFile, Repository, type ConfigFile } from '../../deployments/index.js';
import { noProblems, type Problems } from '../../diagnostics/index.js';
import { writeValue } from '../../hcl/index.js';
import type { Run } from '../../options/index.js';
import type { TeamPolicy, PolicySet } from '../../policies/index.js';
import type { Base } from '../base/base.js';
import { readPolicyFolder, sourcesOf, type PolicyFolder } from './sources.js';

/** The policies that hold in one repository, at one commit. */
export interface RepositoryPolicies {
  readonly set: PolicySet;
  readonly folders: readonly PolicyFolder[];
  readonly inputs: ConfigFile['policyInputs'];
  /** Of getting the sources. */
  readonly problems: Problems;
}

/** Undefined where no flag and no setting names any. Nothing is parsed yet. */
export async function readPolicies(
  repositoryDirectory: string,
  config: ConfigFile,
  run: Run,
): Promise<RepositoryPolicies | undefined> {
  const sources = sourcesOf(run.settings, config);
  if (sources.length === 0) return undefined;
  const problems = noProblems();
  const folders: PolicyFolder[] = [];
  for (const source of sources) {
    const folder = await readPolicyFolder(source, repositoryDirectory, run, problems);
    if (folder) folders.push(folder);
  }
  const texts = [...new Map(folders.flatMap(({ policies }) => policies).map((each) => [each.path, each])).values()];
  const inputs = Array.from(config.policyInputs, ([name, { value }]) => [name, writeValue(value)] as const);
  const digest = createHash('sha256').update(JSON.stringify(inputs));
  for (const { bytes, ...facts } of texts) digest.update(JSON.stringify([facts, bytes.length])).update(bytes);
  const isShareable = folders.every((folder) => folder.isShareable);
  const set = { repositoryDirectory, texts, inputs, digest: digest.digest('hex'), isShareable };
  return { set, folders, inputs: config.policyInputs, problems };
}

/** Those of the base. What is wrong with them is no longer of interest. */
export async function readFormerPolicies(base: Base): Promise<RepositoryPolicies | undefined> {
  const { repositoryDirectory } = base.settings;
  const config = await readConfigFile(new Repository(repositoryDirectory, base), base.settings, noProblems());
  return readPolicies(repositoryDirectory, config, base);
}

/** The policies by their fingerprints. Most runs have none, and do not load the code that decodes them. */
export async function decodePolicies(
  { set, inputs, problems: ofSources }: RepositoryPolicies,
  problems: Problems,
): Promise<Map<string, TeamPolicy>> {
  const { fingerprintOfPolicy, loadPolicies } = await import('../../policies/index.js');
  // With a source missing, an input that no policy declares may be one of that source's.
  const isWhole = ofSources.diagnostics.length === 0;
  const policies = await loadPolicies(set.texts, inputs, problems, isWhole);
  return new Map(policies.map((policy) => [fingerprintOfPolicy(policy), policy]));
}
