import { isConfigurationFile, isTestFile, parseModuleSource, TERRAFORM } from '../../config/index.js';
import { LIMITS } from '../../diagnostics/index.js';
import { bodySchema, evaluateConstant, parseFile, readPartialBody, type Body } from '../../hcl/index.js';
import { absolutePath, entriesOf, destinationOf, splitGlob, nameOf, type FileSystem } from '../../host/index.js';
import { fileReadsIn, type FileRead } from './file-reads.js';

/** All that the verdict on one root can depend on in the repository, and some more. */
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

/** What one file refers to. */
interface Scan {
  /** Of module calls. Undefined for one that is not a constant. */
  readonly sources: readonly (string | undefined)[];
  readonly reads: readonly FileRead[];
}

const READS_FILES = /file\w*\s*\(/;
const SCHEMAS = {
  configuration: bodySchema({ blocks: { module: ['name'] } }),
  test: bodySchema({ blocks: { run: ['name'] } }),
  run: bodySchema({ blocks: { module: [] } }),
  call: bodySchema({ optional: ['source'] }),
};

/** Finds the inputs of roots from the syntax alone, with no provider, network or variable. Each file is read once. */
export class InputFinder {
  readonly #files: FileSystem;
  readonly #testDirectory: string;
  readonly #scans = new Map<string, Scan>();

  constructor(files: FileSystem, testDirectory: string) {
    this.#testDirectory = testDirectory;
    this.#files = files;
  }

  inputsOf(rootDirectory: string): RootInputs {
    const modules = new Set([rootDirectory]);
    const tests = absolutePath(rootDirectory, this.#testDirectory);
    const paths: string[] = [];
    const reads: FileRead[] = [];
    let isOpaque = false;
    // The set grows while it is walked.
    for (const directory of modules) {
      // Modules that call each other through links would give new paths without end.
      if (modules.size > LIMITS.moduleCalls.most) return { modules, paths, endings: [], isOpaque: true };
      const folders = directory === rootDirectory ? [directory, tests] : [directory];
      paths.push(...folders.flatMap((folder) => this.#linksIn(folder)));
      for (const { sources, reads: own } of folders.flatMap((folder) => this.#scanFolder(folder, directory))) {
        reads.push(...own);
        isOpaque ||= sources.includes(undefined);
        for (const called of sources.flatMap((source) => localFolderOf(source, directory))) modules.add(called);
      }
    }
    const resolved = reads.flatMap((read) => this.#resolve(read, rootDirectory));
    return {
      modules: new Set([...modules, tests].flatMap(withRealPath)),
      paths: [...paths, ...resolved.filter(({ kind }) => kind === 'whole').map(({ text }) => text)].flatMap(
        withRealPath,
      ),
      endings: resolved.filter(({ kind }) => kind === 'ending').map(({ text }) => text),
      isOpaque,
    };
  }

  #linksIn(folder: string): string[] {
    return entriesOf(this.#files, folder).flatMap(({ name, isLink }) => (isLink ? `${folder}/${name}` : []));
  }

  #scanFolder(folder: string, moduleDirectory: string): Scan[] {
    const names = entriesOf(this.#files, folder).map(({ name }) => name);
    return names
      .filter((name) => isTestFile(name) || (folder === moduleDirectory && isConfigurationFile(name)))
      .map((name) => {
        const key = `${moduleDirectory}\n${folder}/${name}`;
        const scan = this.#scans.get(key) ?? this.#scanFile(`${folder}/${name}`, moduleDirectory);
        this.#scans.set(key, scan);
        return scan;
      });
  }

  #scanFile(path: string, moduleDirectory: string): Scan {
    const bytes = this.#files.read(path);
    if (typeof bytes === 'string') return { sources: [], reads: [] };
    const { file, body, hasSyntaxErrors, isIllegible } = parseFile(path, bytes, []);
    const mayHaveLostSome =
      isIllegible || (hasSyntaxErrors && (file.text.includes('source') || READS_FILES.test(file.text)));
    const sources = mayHaveLostSome ? [undefined] : sourcesIn(body, isTestFile(nameOf(path)));
    return { sources, reads: fileReadsIn(body, moduleDirectory).filter(({ text }) => !sources.includes(text)) };
  }

  /** Makes a path absolute. A template that reads files of its own, or that cannot be found, may read any. */
  #resolve(read: FileRead, rootDirectory: string): FileRead[] {
    const anything: FileRead = { kind: 'ending', text: '', isTemplate: false };
    if (read.kind === 'ending') return [read.isTemplate ? anything : read];
    const path = absolutePath(rootDirectory, read.text);
    const template = read.isTemplate ? this.#files.read(path) : 'missing';
    const readsMore = typeof template !== 'string' && READS_FILES.test(new TextDecoder().decode(template));
    return [{ ...read, text: splitGlob(rootDirectory, read.text).base }, ...(readsMore ? [anything] : [])];
  }
}

function sourcesIn(body: Body, isTest: boolean): (string | undefined)[] {
  const blocksOf = (outer: Body, schema: keyof typeof SCHEMAS): Body[] =>
    readPartialBody(outer, SCHEMAS[schema], []).blocks.map((block) => block.body);
  const calls = isTest
    ? blocksOf(body, 'test').flatMap((run) => blocksOf(run, 'run'))
    : blocksOf(body, 'configuration');
  return calls
    .flatMap((call) => readPartialBody(call, SCHEMAS.call, []).attributes.get('source') ?? [])
    .map(({ expression }) => evaluateConstant(expression, []))
    .map((source) => (source.kind === 'string' && !source.value.includes('${') ? source.value : undefined));
}

function localFolderOf(text: string | undefined, caller: string): string[] {
  const source = text === undefined ? undefined : parseModuleSource(text, TERRAFORM.registryHost);
  return source?.kind === 'local' ? [absolutePath(caller, source.path)] : [];
}

export function withRealPath(path: string): string[] {
  return [...new Set([path, destinationOf(path)])];
}
