import {
  addProblems,
  limitExceeded,
  LIMITS,
  noProblems,
  problemKey,
  startOf,
  type Diagnostic,
  type Range,
  type Unchecked,
} from '../../diagnostics/index.js';
import type { ParsedFile } from '../../hcl/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { excuseForNewerTool, newerRelease } from '../dialect/newer-tool.js';
import { constraintsOn, dialectInUse, dialectOfPin } from '../dialect/release-in-use.js';
import { pinnedVersion } from '../dialect/tool-detection.js';
import { unreadableDirectory } from '../messages/modules.js';
import type { Module, ModuleNode, WrittenConstraint } from '../model.js';
import { loadTests, readTestFiles, type Tests } from '../tests/suite.js';
import type { VariableSet } from '../variable-sets.js';
import type { PinnedVersion } from '../versions.js';
import type { CopiedFolder } from './copied-folder.js';
import { chooseDialect } from './dialect-choice.js';
import { failedModule, type LoadedModule, type ModuleLoader } from './module-loader.js';
import { modulesFrom } from './module-nodes.js';
import { declarationsIn, TreeLoader, type ModuleFetcher } from './module-tree.js';
import { checkAsChild, checkAsRoot, checkAsTestRoot } from './placement-checks.js';
import { providerNeedsOf, type ProviderNeed } from './provider-needs.js';
import { checkProviderPassing } from './provider-passing.js';
import { loadQueryRoot } from './query-root.js';
import { checkRequiredVersions } from './required-version.js';

export interface LoadOptions {
  readonly directory: string;
  readonly repositoryDirectory: string;
  /** Without it, the dialect is detected from the files. */
  readonly dialect: Dialect | undefined;
  /** What `required_version` is held against. Without it, the nearest version file is read. */
  readonly version?: string | undefined;
  /** Where a file gives that version. */
  readonly versionRange?: Range | undefined;
  /** Where the search for a version file starts, if not in the root's folder. */
  readonly toolDirectory?: string | undefined;
  /** A limit on the tool's version from outside the `.tf` files, such as Terragrunt's. */
  readonly toolConstraint?: WrittenConstraint | undefined;
  readonly copy?: CopiedFolder | undefined;
  readonly workspace?: string | undefined;
  readonly fetchModule: ModuleFetcher;
  /** Hears of the root module's own providers before the modules that it calls are fetched. */
  readonly onOwnNeeds?: ((needs: readonly ProviderNeed[], dialect: Dialect) => void) | undefined;
  /** Where test files lie besides the root's own folder. Without it, none is read. */
  readonly testDirectory: string | undefined;
  readonly readsQueries?: boolean;
  /** The values that the root's variables have while module sources are evaluated. */
  readonly constants: VariableSet | undefined;
}

/** One root with everything that it calls, and all that is wrong with it short of schemas and evaluation. */
export interface Configuration {
  readonly root: ModuleNode;
  /** What is validated and never planned: the local modules that its tests run, and the root with its query files. */
  readonly testRoots: readonly ModuleNode[];
  readonly tests: Pick<Tests, 'files' | 'functionNames'>;
  readonly dialect: Dialect;
  /** The version of the tool that a setting or a version file names. */
  readonly pinnedVersion: PinnedVersion | undefined;
  /** All that limits the version of the tool. */
  readonly toolConstraints: readonly WrittenConstraint[];
  /** Set when the tool is pinned to, or required at, a release that is newer than we know: `OpenTofu 1.13.0`. */
  readonly newerTool: string | undefined;
  /** Loading read a root variable or the workspace, so other values may give other modules. */
  readonly dependsOnInputs: boolean;
  readonly diagnostics: readonly Diagnostic[];
  readonly unchecked: readonly Unchecked[];
  readonly providerNeeds: readonly ProviderNeed[];
  /** Includes the name of every function that is called. */
  readonly functionNames: ReadonlySet<string>;
  /** Reads the test files of any of its modules, whether or not tests are checked. */
  testFilesOf(module: Module): readonly ParsedFile[];
}

export async function loadConfiguration(loader: ModuleLoader, options: LoadOptions): Promise<Configuration> {
  const { directory, constants } = options;
  const { files } = loader;
  const inTree = noProblems();
  const tool = options.dialect ?? chooseDialect(loader, options, inTree.diagnostics);
  const version =
    options.version === undefined
      ? pinnedVersion(files, options.toolDirectory ?? directory, options.repositoryDirectory, tool, inTree.diagnostics)
      : { text: options.version, range: options.versionRange };
  const dialect = dialectOfPin(tool, version);
  let dependsOnInputs = false;
  const onInputRead = (): void => {
    dependsOnInputs = true;
  };
  const setting = { ...options, dialect, files, onInputRead };
  const tree = new TreeLoader(loader, setting);
  const top = loadRootModule(loader, directory, dialect);
  if (top.module.calls.size > 0) options.onOwnNeeds?.(providerNeedsOf([top.module], [], dialect), dialect);
  const root = await tree.loadRoot(top, inTree);
  const tests = await loadTests(root, tree, setting, inTree);
  const query = options.readsQueries ? loadQueryRoot(loader, root, dialect) : undefined;
  const modules = Array.from(tree.modules.values(), ({ module }) => module);
  const loaded = [...tree.modules.values(), ...(query ? [query.loaded] : [])];

  const constraintsIn = (each: Dialect): WrittenConstraint[] =>
    constraintsOn(each, modules).concat(options.toolConstraint ?? []);
  const inUse = dialectInUse(tool, version, modules, constraintsIn(dialect));

  const problems = noProblems();
  const { diagnostics } = problems;
  for (const own of [...loaded.map((module) => module.problems), inTree]) addProblems(problems, own);
  checkAsRoot(root.module, constants, dialect, diagnostics);
  for (const { module } of tests.roots) checkAsTestRoot(module, dialect, diagnostics);
  for (const top of [root, ...tests.roots]) {
    const called = modulesFrom(top).slice(1);
    for (const module of new Set(called.map((node) => node.module))) {
      checkAsChild(module, inUse, diagnostics);
    }
    checkProviderPassing(top, dialect, diagnostics);
  }
  const held = version ? dialect : inUse;
  const constraints = constraintsIn(held);
  checkRequiredVersions(constraints, version, held, diagnostics);
  const newerTool = newerRelease(version?.text, constraints, dialect);

  return {
    root,
    testRoots: [
      ...tests.roots.filter(({ remote, module }) => !remote && module !== root.module),
      ...(query ? [query.node] : []),
    ],
    tests,
    dialect: inUse,
    pinnedVersion: version,
    toolConstraints: constraints,
    newerTool,
    dependsOnInputs,
    diagnostics: withoutRepeats(diagnostics).map((diagnostic) => excuseForNewerTool(diagnostic, newerTool)),
    unchecked: problems.unchecked,
    providerNeeds: providerNeedsOf(
      loaded.map(({ module }) => module),
      tests.providers,
      dialect,
    ),
    functionNames: new Set(loaded.flatMap(({ functionNames }) => [...functionNames])),
    testFilesOf: (module) =>
      readTestFiles(module.directory, { ...setting, testDirectory: options.testDirectory ?? 'tests' }, noProblems()),
  };
}

function loadRootModule(loader: ModuleLoader, directory: string, dialect: Dialect): LoadedModule {
  const loaded = loader.load(directory, dialect);
  const subject = startOf(directory);
  if (typeof loaded === 'string') {
    const failure = unreadableDirectory('Failed to read module directory', directory, loaded, subject);
    return failedModule(directory, dialect, failure);
  }
  const isTooLarge = declarationsIn(loaded.module) > LIMITS.declarations.most;
  return isTooLarge ? failedModule(directory, dialect, limitExceeded('declarations', subject)) : loaded;
}

/** A module that is called twice would have its mistakes reported twice. */
function withoutRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = (each: Diagnostic): string => [problemKey(each), each.summary, each.detail].join('\n');
  return [...new Map(diagnostics.map((diagnostic) => [keyOf(diagnostic), diagnostic])).values()];
}
