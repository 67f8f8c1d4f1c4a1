import type { Problems } from '../../diagnostics/index.js';
import type { ParsedFile } from '../../hcl/index.js';
import { absolutePath, entriesOf, pathBelow, relativePath, type FileSystem } from '../../host/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { isTestFile, selectFiles } from '../file-names.js';
import type { Origin } from '../load/early-checks.js';
import type { TreeLoader } from '../load/module-tree.js';
import type { ProviderMention } from '../load/provider-needs.js';
import { readSource } from '../load/source-files.js';
import type { ModuleNode } from '../model.js';
import { warnOfAbsentTargets } from './overrides.js';
import type { RunBlock } from './run.js';
import { decodeTestFile, type TestFile } from './test-file.js';
import { checkTestProviders } from './test-providers.js';

/** A test file, with the module that each of its runs runs. One that could not be had is undefined. */
export interface LoadedTestFile extends TestFile {
  readonly modules: ReadonlyMap<RunBlock, ModuleNode | undefined>;
}

export interface Tests {
  readonly files: readonly LoadedTestFile[];
  /** Those that the test files and their mocks call. */
  readonly functionNames: ReadonlySet<string>;
  /** The modules that run blocks name, each once. */
  readonly roots: readonly ModuleNode[];
  /** The providers that the test files need on their own account. */
  readonly providers: readonly ProviderMention[];
}

interface TestSources {
  readonly files: FileSystem;
  readonly dialect: Dialect;
  readonly testDirectory: string | undefined;
}

/** Checks the test files beside a root and in its test folder, and loads the modules that they run. */
export async function loadTests(
  root: ModuleNode,
  tree: TreeLoader,
  { files, dialect, testDirectory }: TestSources,
  problems: Problems,
): Promise<Tests> {
  const { directory } = root.module;
  const functionNames = new Set<string>();
  const decoding = { ...problems, dialect, files, functionNames, rootDirectory: directory, isOverride: false };
  const testFiles = readTestFiles(directory, { files, dialect, testDirectory }, problems).map((parsed) =>
    decodeTestFile(parsed, decoding),
  );
  const roots = new Map<string, ModuleNode | undefined>();
  const loaded: LoadedTestFile[] = [];
  for (const file of testFiles) {
    const nodes = new Map<RunBlock, ModuleNode | undefined>();
    for (const run of file.runs) {
      const { module } = run;
      if (typeof module === 'object' && !roots.has(identityOf(module))) {
        roots.set(identityOf(module), await tree.loadTestRoot(module, keyOf(file, run, directory), problems));
      }
      nodes.set(run, module === 'root' ? root : module && roots.get(identityOf(module)));
    }
    checkAgainstModules(file, root, nodes, dialect, problems);
    loaded.push({ ...file, modules: nodes });
  }
  const providers = dialect.testFiles.providersAreRequirements ? testFiles.flatMap((file) => file.providers) : [];
  return {
    files: loaded,
    functionNames,
    roots: [...roots.values()].filter((node) => node !== undefined),
    providers: providers.map(({ localName, header, constraint }) => ({ localName, range: header, constraint })),
  };
}

export function readTestFiles(
  directory: string,
  { files, dialect, testDirectory }: TestSources,
  problems: Problems,
): ParsedFile[] {
  if (testDirectory === undefined) return [];
  const folders = new Set([directory, pathBelow(directory, testDirectory)]);
  const paths = [...folders].flatMap((folder) =>
    selectFiles(entriesOf(files, folder), isTestFile, dialect).map((name) => absolutePath(folder, name)),
  );
  return paths.flatMap((path) => readSource(files, path, problems) ?? []);
}

function identityOf({ source, constraint = '' }: Origin): string {
  return source.kind === 'local'
    ? source.path.replace(/\/?$/, '/')
    : `${source.address}//${source.subdirectory} ${constraint}`;
}

/** As in modules.json: `test.tests.main.setup`. */
function keyOf({ path }: TestFile, { name }: RunBlock, rootDirectory: string): string {
  const steps = relativePath(rootDirectory, path)
    .replace(/\.tftest\.hcl$/, '')
    .split('/');
  return ['test', ...steps, name].join('.');
}

function checkAgainstModules(
  file: TestFile,
  root: ModuleNode,
  nodes: ReadonlyMap<RunBlock, ModuleNode | undefined>,
  dialect: Dialect,
  { diagnostics }: Problems,
): void {
  const loaded = [...nodes].flatMap(([run, node]) => (node ? [{ run, node, module: node.module }] : []));
  checkTestProviders(file, loaded, dialect, diagnostics);
  if (!dialect.testFiles.checksOverrideTargets) return;
  for (const { run, node } of loaded) warnOfAbsentTargets(run.overrides, [node], diagnostics);
  if (loaded.length < nodes.size || !file.isWhole) return;
  const forAllRuns = [...file.overrides, ...file.mocks.flatMap(({ overrides }) => overrides)].filter(
    // Mock files are shared between modules, so a target that one lacks is no mistake.
    ({ header }) => header.file.path === file.path,
  );
  warnOfAbsentTargets(forAllRuns, [root, ...loaded.map(({ node }) => node)], diagnostics);
}
