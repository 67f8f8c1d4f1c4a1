import { groupBy, listOf, quote } from '../diagnostics/index.js';
import { absolutePath } from '../host/index.js';
import { UsageError, type Run, type Settings } from '../options/index.js';
import { holdsConfiguration, isStacksFile } from './file-names.js';
import { requireVariableFiles } from './flags.js';
import type { Root } from './model.js';
import { Repository } from './scan/repository.js';
import { noConfiguration, repositoryOf } from './search.js';
import { survey, type Survey } from './survey.js';

// Discovery finds what a repository deploys, without loading or evaluating any module. It scans each folder's syntax for
// backends, providers, variables and calls, and so tells roots from the modules that they call. Each root then gets its
// deployments from what declares them: flags, .tfwalk.hcl, atlantis.yaml or Terragrunt. Failing those, they are guessed
// from the variable files that fit it, and what rests on such a guess is never an error.

export interface Discovery extends Run {
  /** With what .tfwalk.hcl adds. */
  readonly settings: Settings;
  readonly roots: readonly Root[];
  /** One for each repository that the paths lie in. */
  readonly surveys: readonly Survey[];
}

/**
 * Finds the folders that the settings name, what each is, and how each is deployed. It rejects if a path has none, which
 * is most likely a slip, unless the path had some `before` a change that deletes or excludes them.
 */
export async function discover(run: Run, before?: () => Promise<Discovery | undefined>): Promise<Discovery> {
  const discovery = await discoverWhatIsThere(run);
  const { roots, surveys } = discovery;
  const lacks = lacksOf(discovery);
  const former = lacks.size > 0 ? await before?.() : undefined;
  for (const [path, message] of lacks) if (!former || lacksOf(former).has(path)) throw new UsageError(message);
  const { config } = run.settings;
  if (config !== undefined && surveys.some((each) => each.config.isMissing)) {
    throw new UsageError(`The configuration file ${quote(config)} does not exist.`);
  }
  if (roots.length === 0 && former) return discovery;
  await requireVariableFiles(roots, run);
  requireTestDirectory(roots, run);
  return discovery;
}

/** Like `discover`, but it takes no offence at what is missing: the options were not written for a base. */
export async function discoverWhatIsThere(run: Run): Promise<Discovery> {
  const { settings, host } = run;
  const surveys: Survey[] = [];
  for (const [directory, paths] of groupBy(settings.paths, (path) => repositoryOf(path, settings))) {
    surveys.push(await survey(paths, new Repository(directory, run), settings));
  }
  const roots = surveys.flatMap((each) => each.roots);
  const configs = surveys.map(({ config }) => config);
  const ignore = [...new Set([...settings.ignore, ...configs.flatMap((config) => config.ignore)])];
  const checks = [...new Set([...settings.checks, ...configs.flatMap((config) => config.checks)])];
  return { settings: { ...settings, ignore, checks }, host, roots, surveys };
}

/** The root of a command that takes only one. */
export async function findOneRoot(run: Run): Promise<Root> {
  const [root, ...others] = (await discover(run)).roots;
  if (root === undefined) throw new UsageError(noConfiguration(run.settings.paths.join(' '), false));
  if (others.length === 0) return root;
  throw new UsageError(`This command takes one root, but the path matches ${others.length + 1}.`);
}

/** Why there is nothing to check, by path. The empty path stands for the run as a whole. */
function lacksOf({ surveys, roots: [first], settings }: Discovery): Map<string, string> {
  const lacks = new Map(surveys.flatMap(({ emptyPaths }) => [...emptyPaths]));
  if (surveys.some(hasWork) || (settings.onlyTests && first)) return lacks;
  const globs = [...settings.exclude, ...surveys.flatMap(({ config }) => config.exclude)];
  const excluded = `There is nothing to check: ${listOf(globs.map(quote))} would exclude every root.`;
  return lacks.set('', first ? noConfiguration(first.name, false) : excluded);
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
