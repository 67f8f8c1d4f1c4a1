import { discover, type Discovery, type Root } from '../deployments/index.js';
import { didYouMean, quote } from '../diagnostics/index.js';
import { conclude, numberCopies, type RunReport } from '../findings/index.js';
import { absolutePath, relativePath } from '../host/index.js';
import { startRun, UsageError, type Options, type Run, type Settings } from '../options/index.js';
import { withSession } from '../session/index.js';
import { Bases } from './base/base.js';
import { testFilesOf } from './folders/test-files.js';
import { POLICY_TEST_ENDING } from './policies/sources.js';
import { withPolicyTests } from './policies/tests.js';
import { changedPathsOf, selectRoots } from './selection.js';

/** What one kind of test file comes to in the paths of a run. */
export interface Tested extends Pick<RunReport, 'roots' | 'skippedRoots'> {
  /** Why the paths have nothing of this kind. It is told only if no other kind has anything either. */
  readonly absence?: UsageError;
}

/** Each kind of test file finds and runs its own. Its results go in the `tests` of its reports. */
const KINDS: readonly ((run: Run, notes: string[]) => Promise<Tested>)[] = [testModules, testPolicies];

/** Runs test files as `terraform test` would. It rejects with a `UsageError` if it cannot start, or finds none. */
export async function test(options: Options = {}): Promise<RunReport> {
  const { settings, host } = startRun({ ...options, tests: true });
  const notes: string[] = [];
  const results: Tested[] = [];
  for (const kind of KINDS) results.push(await kind({ settings: { ...settings, onlyTests: true }, host }, notes));
  const [absence] = results.every((each) => each.absence) ? results.map((each) => each.absence) : [];
  if (absence) throw absence;
  const roots = numberCopies(results.flatMap((each) => each.roots));
  return conclude(settings, { roots, skippedRoots: results.flatMap((each) => each.skippedRoots), notes });
}

/** Runs the `.tftest.hcl` files of each root, and their other forms. */
async function testModules(run: Run, notes: string[]): Promise<Tested> {
  const absent = (absence: UsageError): Tested => ({ roots: [], skippedRoots: [], absence });
  let discovery: Discovery;
  try {
    discovery = await discover(run);
  } catch (failure) {
    if (!(failure instanceof UsageError)) throw failure;
    return absent(failure);
  }
  const { settings, host } = discovery;
  const tested = discovery.roots.filter((root) => root.role !== 'unit' && testFilesOf(root, discovery).length > 0);
  if (tested.length === 0) return absent(noTests(settings));
  requireFilteredFiles(tested, discovery);
  const selection = await selectRoots(discovery, await changedPathsOf(run, new Bases(run), notes), notes);
  const selected = new Set(selection.roots.map(({ directory }) => directory));
  const roots = tested.filter((root) => selected.has(root.directory) && isWanted(root, discovery)).map(asTested);
  const reports = await withSession({ settings, host }, (session) => session.checkAll(roots));
  return {
    roots: reports,
    skippedRoots: tested.filter(({ directory }) => !selected.has(directory)).map(({ name }) => name),
  };
}

async function testPolicies(run: Run): Promise<Tested> {
  const roots = await withPolicyTests([], run);
  return { roots, skippedRoots: [], absence: roots.length === 0 ? noTests(run.settings) : undefined };
}

function isWanted(root: Root, run: Run): boolean {
  return run.settings.testFilter?.some((name) => holds(root, name, run)) ?? true;
}

function holds(root: Root, name: string, run: Run): boolean {
  return testFilesOf(root, run).includes(absolutePath(root.directory, name));
}

/** A misspelt name must not pass for a file with no failures. */
function requireFilteredFiles(roots: readonly Root[], run: Run): void {
  const missing = run.settings.testFilter?.find(
    (name) => !name.endsWith(POLICY_TEST_ENDING) && !roots.some((root) => holds(root, name, run)),
  );
  if (missing === undefined) return;
  const names = roots.flatMap((root) => testFilesOf(root, run).map((path) => relativePath(root.directory, path)));
  throw new UsageError(
    `There is no test file ${quote(missing)}. Name it from the root's folder.${didYouMean(missing, names)}`,
  );
}

/** A module is tested on its own, and in none of its deployments. Only the flags give it variable files. */
function asTested(root: Root): Root {
  const deployments = root.deployments.filter(({ source }) => source === 'flags');
  if (deployments.length > 1) {
    throw new UsageError('Tests take one set of values, so a variable file cannot be a glob with several matches.');
  }
  return { ...root, deployments, checkedThrough: undefined, upstream: undefined };
}

function noTests({ testDirectory, recursive }: Settings): UsageError {
  const advice = recursive ? '' : ' To look in the folders below, add --recursive.';
  return new UsageError(`There are no test files here, nor in ${quote(testDirectory)}.${advice}`);
}
