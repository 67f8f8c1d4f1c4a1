import { isUtf8 } from 'node:buffer';
import { isConfigurationFile } from '../../config/index.js';
import { GAP, inModule, type FileRead, type Repository } from '../../deployments/index.js';
import { absolutePath, nameOf, type FileSystem } from '../../host/index.js';
/** The local code of one root. */
export interface RootCode {
  /** Its outermost modules, where relative paths start. */
  readonly tops: readonly string[];
  /** The folders of the root, of its tests and of the local modules that it calls, however indirectly. */
  readonly modules: ReadonlySet<string>;
  /** The paths that its expressions spell, made absolute unless they start with a gap. */
  readonly paths: readonly FileRead[];
  /** What it calls cannot be told, so it could depend on anything. */
  readonly isOpaque: boolean;
}

export function codeOf(tops: readonly string[], repository: Repository, testDirectory: string): RootCode {
  const testFolders = tops.map((top) => absolutePath(top, testDirectory));
  const tests = tops.flatMap((top) =>
    [top, absolutePath(top, testDirectory)].flatMap((folder) =>
      repository.folder(folder).tests.map((facts) => ({ facts, module: top })),
    ),
  );
  const runByTests = tests.flatMap(({ facts, module }) => facts.calls.map((path) => absolutePath(module, path)));
  const modules = [...repository.modulesFrom([...tops, ...runByTests])];
  const files = [
    ...tests,
    ...modules.flatMap((module) => repository.folder(module).configuration.map((facts) => ({ facts, module }))),
  ];
  const paths = files.flatMap(({ facts, module }) =>
    facts.reads.flatMap(({ path, use }) =>
      tops.map((top) => ({ use, path: path.startsWith(GAP) ? path : absolutePath(top, inModule(path, module)) })),
    ),
  );
  // A call through a link depends on the link too.
  const asWritten = modules.flatMap((module) => repository.folder(module).calls);
  return {
    tops,
    modules: new Set([...tops, ...testFolders, ...runByTests, ...modules, ...asWritten]),
    paths: [...new Map(paths.map((read) => [read.use + read.path, read])).values()],
    isOpaque: files.some(({ facts }) => facts.traits.includes('opaque')),
  };
}

export function isCode(path: string): boolean {
  return isConfigurationFile(nameOf(path));
}

/** Empty for what cannot be read as text. */
export function textAt(path: string, files: FileSystem): string {
  const bytes = files.read(path);
  return typeof bytes === 'string' || !isUtf8(bytes) ? '' : Buffer.from(bytes).toString();
}
