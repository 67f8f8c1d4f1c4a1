import { VariableReader, type Configuration, type LoadedTestFile, type VariableSet } from '../config/index.js';
import { isError, noProblems, placeKey, type Diagnostic, type Problems } from '../diagnostics/index.js';
import type { Examination } from '../findings/index.js';
import { absolutePath, parentOf, pathBelow, relativePath } from '../host/index.js';
import type { Settings } from '../options/index.js';
import type { SuiteResult } from '../testing/index.js';
import { examinationOf } from './examine.js';
import type { LoadedRoot } from './root-evaluator.js';
import { countRunnable } from './runnable-tests.js';

const CLOCKS = ['timestamp', 'plantimestamp'];

/** Runs the test files of a root, if that is asked for. With no `examination`, the root is checked for nothing else. */
export async function withTests(root: LoadedRoot, settings: Settings, examination?: Examination): Promise<Examination> {
  const { open } = root;
  const prepared = await root.prepare(open.inputs[0]);
  if (examination && prepared.configuration.tests.files.length === 0) return examination;
  if (examination && !settings.checks.includes('tests')) {
    return { ...examination, runnableTests: countRunnable(prepared.configuration) };
  }
  const { configuration, evaluator, providers } = prepared;
  const loaded = examinationOf(open, [prepared]);
  const files = configuration.tests.files.filter(({ path }) => isChosen(path, open.root.directory, settings));
  const problems = noProblems();
  const valuesOfFiles = readValues(root, configuration, files, settings, problems);
  const total = files.reduce((sum, { runs }) => sum + runs.length, 0);
  let started = 0;
  // Most runs of tfwalk run no test, and should not load the code for it.
  const { runSuite } = await import('../testing/index.js');
  const result = await runSuite({
    ...{ configuration, evaluator, files },
    loadErrors: [...loaded.diagnostics, ...problems.diagnostics].filter(isError),
    valuesFor: valuesOfFiles,
    onRun: ({ path }, { name }) => {
      settings.onProgress?.(
        `Testing ${relativePath(settings.workingDirectory, path)}: ${name} (${++started} of ${total})`,
      );
    },
  });
  if (total > 0 && restsOnMoment(configuration, result, settings)) open.host.log?.noteUnrepeatable();
  const before = examination ?? { ...loaded, providers: [...providers.values()] };
  const { secrets } = before;
  return {
    ...before,
    tests: result.runs,
    diagnostics: [...without(before.diagnostics, result.diagnostics), ...problems.diagnostics, ...result.diagnostics],
    unchecked: [...before.unchecked, ...problems.unchecked, ...result.unchecked],
    secrets: {
      ...secrets,
      ranges: () => [...secrets.ranges(), ...result.secretRanges()],
      texts: [...secrets.texts, ...result.secretTexts],
      privateKeys: [...(secrets.privateKeys ?? []), ...result.privateKeys],
    },
  };
}

function isChosen(path: string, directory: string, { testFilter }: Settings): boolean {
  return testFilter === undefined || testFilter.some((name) => absolutePath(directory, name) === path);
}

/** A test is no deployment, so only the variable files that `tfwalk test` is given count besides those loaded by name. */
function readValues(
  { open: { root, files, host } }: LoadedRoot,
  { dialect }: Configuration,
  testFiles: readonly LoadedTestFile[],
  settings: Settings,
  problems: Problems,
): (file: LoadedTestFile) => VariableSet {
  const { directory, deployments } = root;
  const reader = new VariableReader(
    files,
    { ...settings, directory, wouldIgnore: (path) => host.wouldIgnore(path) },
    problems,
  );
  const common = reader.read({
    name: 'test',
    varFiles: (settings.onlyTests ? deployments[0]?.varFiles : undefined) ?? [],
  });
  const folder = pathBelow(directory, settings.testDirectory);
  const ofFolder = testFiles.length > 0 ? reader.withFilesIn(folder, common) : common;
  return ({ path }) => (dialect.testRuns.scopesTestFolderValues && parentOf(path) !== folder ? common : ofFolder);
}

/** The result cannot be remembered if it read the clock or a private value, or met a time-out. */
function restsOnMoment(
  { functionNames, tests, providerNeeds }: Configuration,
  { isTransient }: SuiteResult,
  { variables, environment }: Settings,
): boolean {
  return (
    isTransient ||
    CLOCKS.some((name) => functionNames.has(name) || tests.functionNames.has(name)) ||
    providerNeeds.some(({ address }) => address.endsWith('/time')) ||
    variables.length > 0 ||
    Object.keys(environment).some((name) => name.startsWith('TF_VAR_'))
  );
}

/** A mistake that the other checks find ends the runs too, and is told once. */
function without(diagnostics: readonly Diagnostic[], ofTests: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = ({ subject, summary }: Diagnostic): string => `${placeKey(subject)} ${summary}`;
  const told = new Set(ofTests.map(keyOf));
  return diagnostics.filter((each) => !told.has(keyOf(each)));
}
