import { GAP, inModule, READS_FILES, type Repository } from '../../deployments/index.js';
import { absolutePath, splitGlob } from '../../host/index.js';

/** All that the code of one root can depend on in the repository, and some more. */
export interface RootInputs {
  /** The folders of the root, of its tests and of the local modules that it calls, however indirectly. */
  readonly modules: ReadonlySet<string>;
  /** Other files, and folders with all that is in them. */
  readonly paths: readonly string[];
  /** It reads files of which only the end of the name is known. */
  readonly endings: readonly string[];
  /** What it calls cannot be told, so it could depend on anything. */
  readonly isOpaque: boolean;
}

/** Finds the inputs of a root from the syntax alone. `tops` are its outermost modules, where relative paths start. */
export function inputsOf(tops: readonly string[], repository: Repository, testDirectory: string): RootInputs {
  const testFolders = tops.map((top) => absolutePath(top, testDirectory));
  const tests = tops.flatMap((top) =>
    [top, absolutePath(top, testDirectory)].flatMap((folder) =>
      repository.folder(folder).tests.map((facts) => ({ facts, module: top })),
    ),
  );
  const runByTests = tests.flatMap(({ facts, module }) => facts.calls.map((path) => absolutePath(module, path)));
  const modules = [...repository.modulesFrom([...tops, ...runByTests])];
  const code = [
    ...tests,
    ...modules.flatMap((module) => repository.folder(module).configuration.map((facts) => ({ facts, module }))),
  ];
  const reads = code.flatMap(({ facts, module }) =>
    facts.reads.map((read) => ({ ...read, path: inModule(read.path, module) })),
  );
  const whole = reads.filter(({ path }) => !path.includes(GAP));
  // A template that reads files of its own, or that cannot be found, may read any.
  const readsAnything = ({ path, isTemplate }: (typeof reads)[number]): boolean =>
    isTemplate && (path.includes(GAP) || tops.some((top) => readsFiles(absolutePath(top, path), repository)));
  // A call through a link depends on the link too.
  const asWritten = modules.flatMap((module) => repository.folder(module).calls);
  return {
    modules: new Set([...tops, ...testFolders, ...runByTests, ...modules, ...asWritten]),
    paths: tops.flatMap((top) => whole.map(({ path }) => splitGlob(top, path).base)),
    endings: reads.some(readsAnything)
      ? ['']
      : reads.filter(({ path }) => path.includes(GAP)).map(({ path }) => /[^/\0]*$/.exec(path)?.[0] ?? ''),
    isOpaque: code.some(({ facts }) => facts.traits.includes('opaque')),
  };
}

function readsFiles(template: string, { files }: Repository): boolean {
  const bytes = files.read(template);
  return typeof bytes !== 'string' && READS_FILES.test(new TextDecoder().decode(bytes));
}
