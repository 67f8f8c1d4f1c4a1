import { exclusionTest, readConfigFile, Repository, type ConfigFile } from '../../deployments/index.js';
import { didYouMean, groupBy, noProblems, quote } from '../../diagnostics/index.js';
import { locationOf, type RootReport, type TestResult } from '../../findings/index.js';
import { absolutePath, foldersFrom, isWithin, parentOf, relativePath, type FileSystem } from '../../host/index.js';
import { UsageError, type Run, type Settings } from '../../options/index.js';
import type { MockResult, PolicySourceFile } from '../../policies/index.js';
import { reportOn, withAdded } from '../folders/outside-roots.js';
import { readPolicies } from './read.js';
import {
  filesEndingIn,
  folderOfSource,
  POLICY_ENDING,
  POLICY_TEST_ENDING,
  policyFileAt,
  sourcesOf,
} from './sources.js';

/**
 * Runs the `*.policytest.hcl` files of a run, and adds their results to the reports on their folders. A downloaded
 * source has its tests run where it is kept.
 */
export async function withPolicyTests(reports: readonly RootReport[], run: Run): Promise<RootReport[]> {
  const { settings } = run;
  const { repositoryDirectory, workingDirectory, shard } = settings;
  // They belong to no shard, so the first runs them.
  if (shard?.index) return [...reports];
  const repository = new Repository(repositoryDirectory, run);
  const config = await readConfigFile(repository, settings, noProblems());
  const named = settings.paths.map((path) => absolutePath(workingDirectory, path));
  const files = run.host.filesIn(repositoryDirectory, ...named.filter((path) => !isWithin(repositoryDirectory, path)));
  const tests = filtered(
    filesEndingIn(POLICY_TEST_ENDING, await foldersToSearch(named, files, config, settings), files),
    settings,
  );
  if (tests.length === 0) return [...reports];
  const { runPolicyTest } = await import('../../policies/index.js');
  const configured = await readPolicies(repositoryDirectory, config, run);
  const at = (path: string): PolicySourceFile[] => {
    if (files.kindOf(path) === 'directory') return filesEndingIn(POLICY_ENDING, foldersFrom(files, path), files);
    return files.kindOf(path) === 'file' && path.endsWith(POLICY_ENDING) ? [policyFileAt(path, files)] : [];
  };
  const all = new Map(reports.map((report) => [report.directory, report]));
  for (const [directory, own] of groupBy(tests, ({ path }) => parentOf(path))) {
    const problems = noProblems();
    const results: TestResult[] = [];
    const targets = { at, byDefault: () => configured?.set.texts ?? at(directory) };
    for (const test of own) results.push(...(await runPolicyTest(test, targets, problems)).map(resultOf));
    const diagnostics = problems.diagnostics.map((each) => ({ ...each, stage: 'test' as const }));
    const added = reportOn(directory, { ...problems, diagnostics }, { repository }, settings);
    const report = withAdded(all.get(directory), added);
    all.set(directory, { ...report, tests: [...(report.tests ?? []), ...results] });
  }
  return [...all.values()];
}

/** The named folders, and those of the repository's policies that lie in them. */
async function foldersToSearch(
  named: readonly string[],
  files: FileSystem,
  config: ConfigFile,
  settings: Settings,
): Promise<string[]> {
  const { repositoryDirectory, workingDirectory, recursive } = settings;
  const exclusions = [
    await exclusionTest(workingDirectory, settings.exclude),
    await exclusionTest(repositoryDirectory, config.exclude),
  ];
  const isLeftOut = (path: string): boolean => exclusions.some((excludes) => excludes(path)) || files.isPrivate(path);
  const ofPolicies = sourcesOf(settings, config)
    .map((source) => folderOfSource(source, repositoryDirectory, settings))
    .filter((folder) => named.some((path) => isWithin(path, folder)));
  const tops = [...(recursive ? named : []), ...ofPolicies];
  return [...new Set([...named, ...tops.flatMap((top) => foldersFrom(files, top, isLeftOut))])];
}

/** A misspelt name must not pass for a file with no failures. */
function filtered(
  tests: readonly PolicySourceFile[],
  { testFilter, workingDirectory }: Settings,
): readonly PolicySourceFile[] {
  if (!testFilter) return tests;
  return testFilter
    .filter((name) => name.endsWith(POLICY_TEST_ENDING))
    .map((name) => {
      const found = tests.find(({ path }) => path === absolutePath(workingDirectory, name));
      if (found) return found;
      const names = tests.map(({ path }) => relativePath(workingDirectory, path));
      throw new UsageError(`There is no test file ${quote(name)}.${didYouMean(name, names)}`);
    });
}

function resultOf({ name, header, status, reason, causes }: MockResult): TestResult {
  return { run: name, location: locationOf(header), status, reason, causes: causes.map(locationOf) };
}
