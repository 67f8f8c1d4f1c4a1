import { BUILD_ID, homeDirectory } from '../../host/index.js';
import type { Resolution } from '../../install/index.js';
import type { Run, Settings } from '../../options/index.js';

type Bearing<Name extends keyof Settings> = boolean | ((value: Settings[Name]) => unknown);

/**
 * Whether each setting bears on the result for one root, or which part of it does. A new setting does not compile until
 * it is listed, and whatever else a caller passes along, such as the format of the report, is left out.
 */
const BEARINGS: { readonly [Name in keyof Required<Settings>]: Bearing<Name> } = {
  allowCheckoutPlugins: true,
  allowedProviders: true,
  cacheDirectory: true,
  checks: true,
  dialect: true,
  emptyState: true,
  ignore: true,
  onlyTests: true,
  planChecks: true,
  repositoryDirectory: true,
  requireVars: true,
  shippedSchemas: true,
  terraformVersion: true,
  testDirectory: true,
  testFilter: true,
  tests: true,
  untrackedIsPrivate: true,
  workingDirectory: true,
  workspaces: true,
  policySets: (sets) => sets?.map(({ repositoryDirectory, digest, edited }) => [repositoryDirectory, digest, edited]),
  // Only what they hold counts, which is in the sets.
  policies: false,

  // Of private values only the names count: a result that used one is never remembered.
  environment: (environment) => [
    homeDirectory(environment),
    ...Object.keys(environment)
      .filter((name) => name.startsWith('TF_VAR_'))
      .sort(),
  ],
  variables: (flags) => flags.map((flag) => flag.split('=')[0]),

  // No result is remembered with these.
  offline: false,
  privileged: false,

  // These choose the roots and their deployments, which are a part of the key themselves.
  baseBranch: false,
  changedFiles: false,
  changedSince: false,
  config: false,
  exclude: false,
  paths: false,
  recursive: false,
  shard: false,
  varFileLayers: false,
  varFiles: false,
  workspace: false,

  // These say where files and modules come from, and the log of reads tells whether those are the same.
  compare: false,
  githubHost: false,
  githubToken: false,
  repositoryUrl: false,
  staged: false,
  trustedDirectory: false,
  untrackedInBase: false,

  // These steer or judge the run as a whole.
  approvalLabel: false,
  baseline: false,
  baseUses: false,
  failOn: false,
  fix: false,
  gate: false,
  jobs: false,
  minimumVersions: false,
  onProgress: false,
  planDirectory: false,
  planFile: false,
  pluginLedger: false,
  runId: false,
  sandboxWithSudo: false,
};

/** All that a root's result rests on, beside the root and what is read for it. */
export function keyOfRun({ settings, host }: Run, resolution: Resolution | undefined): string {
  const partOf = <Name extends keyof Settings>(name: Name, value: Settings[Name]): unknown => {
    const bearing: Bearing<Name> = BEARINGS[name];
    return typeof bearing === 'function' ? bearing(value) : bearing && value;
  };
  // The log would tell these apart too. With keys of their own, their results do not push each other out of the cache.
  const isOfCommit = host.differences !== undefined && !settings.staged;
  const versions = [resolution?.versions ?? 'locked', ...(resolution?.overrides ?? [])];
  const parts = (Object.keys(BEARINGS) as (keyof Settings)[]).map((name) => partOf(name, settings[name]));
  return JSON.stringify([BUILD_ID, parts, isOfCommit, versions]);
}
