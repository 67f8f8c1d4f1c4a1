import { groupBy, listOf, quote } from '../diagnostics/index.js';
import { absolutePath } from '../host/index.js';
import { UsageError, type Run, type Settings } from '../options/index.js';
import { holdsConfiguration, isStacksFile } from './file-names.js';
import { requireVariableFiles } from './flags.js';
import type { Root } from './model.js';
import { Repository } from './scan/repository.js';
import { noConfiguration, repositoryOf } from './search.js';
import { survey, type Survey } from './survey.js';

export interface Discovery extends Run {
  /** With what .tfwalk.hcl adds. */
  readonly settings: Settings;
  readonly roots: readonly Root[];
  /** One for each repository that the paths lie in. */
  readonly surveys: readonly Survey[];
}

/** Finds the folders that the settings name, what each is, and how each is deployed. It rejects if there are none. */
export async function discover(run: Run): Promise<Discovery> {
  const { settings, host } = run;
  const surveys: Survey[] = [];
  for (const [directory, paths] of groupBy(settings.paths, (path) => repositoryOf(path, settings))) {
    surveys.push(await survey(paths, new Repository(directory, run), settings));
  }
  const roots = surveys.flatMap((each) => each.roots);
  if (!surveys.some(hasWork)) {
    if (roots[0]) throw noConfiguration(roots[0].name, false);
    const globs = [...settings.exclude, ...surveys.flatMap(({ config }) => config.exclude)];
    throw new UsageError(`There is nothing to check: ${listOf(globs.map(quote))} would exclude every root.`);
  }
  await requireVariableFiles(roots, run);
  requireTestDirectory(roots, run);
  const configs = surveys.map(({ config }) => config);
  const ignore = [...new Set([...settings.ignore, ...configs.flatMap((config) => config.ignore)])];
  const checks = [...new Set([...settings.checks, ...configs.flatMap((config) => config.checks)])];
  return { settings: { ...settings, ignore, checks }, host, roots, surveys };
}

/** The root of a command that takes only one. */
export async function findOneRoot(run: Run): Promise<Root> {
  const [root, ...others] = (await discover(run)).roots;
  if (root === undefined) throw noConfiguration(run.settings.paths.join(' '), false);
  if (others.length === 0) return root;
  throw new UsageError(`This command takes one root, but the path matches ${others.length + 1}.`);
}

function hasWork({ repository, roots, searched, problems }: Survey): boolean {
  return (
    roots.some(({ role, directory }) => role === 'unit' || holdsConfiguration(repository.files, directory)) ||
    problems.unchecked.some(({ failed }) => failed) ||
    searched.some(({ directory }) => repository.filesOf(directory, isStacksFile).length > 0)
  );
}

/** A folder that no root has is most likely misspelt, and the tests would silently go unchecked. */
function requireTestDirectory(roots: readonly Root[], { settings, host }: Run): void {
  const { tests, testDirectory } = settings;
  if (!tests || testDirectory === 'tests') return;
  const hasIt = ({ directory, repositoryDirectory }: Root): boolean =>
    host.filesIn(repositoryDirectory).kindOf(absolutePath(directory, testDirectory)) === 'directory';
  if (roots.some(hasIt)) return;
  throw new UsageError(
    `No root has the test directory ${quote(testDirectory)}. The path is relative to each root's folder.`,
  );
}
