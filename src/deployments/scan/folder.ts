import { isConfigurationFile, isTestFile } from '../../config/index.js';
import { LIMITS } from '../../diagnostics/index.js';
import {
  absolutePath,
  BUILD_ID,
  digestOf,
  entriesOf,
  nameOf,
  type Cache,
  type FileSystem,
  type PathKind,
} from '../../host/index.js';
import { isLoadedByName, isVariableFile } from '../file-names.js';
import {
  codeFactsOf,
  variableFileFactsOf,
  type ScannedCode,
  type Trait,
  type VariableFileFacts,
} from './file-facts.js';

interface FolderFacts {
  readonly configuration: readonly ScannedCode[];
  readonly tests: readonly ScannedCode[];
  readonly variableFiles: readonly VariableFileFacts[];
}

/** What the files of one folder say, without evaluation. */
export class Folder {
  readonly directory: string;
  readonly configuration: readonly ScannedCode[];
  readonly tests: readonly ScannedCode[];
  readonly variables: ReadonlySet<string>;
  readonly required: ReadonlySet<string>;
  /** The folders of the local modules that it calls, as written. */
  readonly calls: readonly string[];
  /** The variable files that Terraform loads without being asked. */
  readonly automaticFiles: readonly VariableFileFacts[];
  readonly #variableFiles: ReadonlyMap<string, VariableFileFacts>;

  /** `scanned` is shared by the folders of a repository, which often hold copies of one file. */
  constructor(directory: string, files: FileSystem, cache: Cache, scanned: Map<string, ScannedCode>) {
    const { configuration, tests, variableFiles } = factsOf(directory, files, cache, scanned);
    this.directory = directory;
    this.configuration = configuration;
    this.tests = tests;
    this.#variableFiles = new Map(variableFiles.map((file) => [file.name, file]));
    this.automaticFiles = variableFiles.filter(({ name }) => isLoadedByName(name));
    this.variables = new Set(configuration.flatMap(({ variables }) => variables));
    this.required = new Set(configuration.flatMap(({ required }) => required));
    this.calls = [...new Set(configuration.flatMap(({ calls }) => calls.map((path) => absolutePath(directory, path))))];
  }

  get automaticPaths(): string[] {
    return this.automaticFiles.map(({ name }) => `${this.directory}/${name}`);
  }

  variableFile(name: string): VariableFileFacts | undefined {
    return this.#variableFiles.get(name);
  }

  has(trait: Trait): boolean {
    return this.configuration.some(({ traits }) => traits.includes(trait));
  }
}

/** Hashing takes a tenth of the time of parsing, so facts are remembered under the hash of the files. */
function factsOf(directory: string, files: FileSystem, cache: Cache, scanned: Map<string, ScannedCode>): FolderFacts {
  const contents = new Map<string, Uint8Array>();
  const entries = entriesOf(files, directory).filter(({ name, kind }) => isRead(name, kind));
  // Loading refuses such a folder.
  if (entries.filter(({ name }) => isConfigurationFile(name)).length > LIMITS.rootFiles.most) entries.length = 0;
  for (const { name } of entries) {
    const read = files.read(`${directory}/${name}`);
    contents.set(name, typeof read === 'string' ? new Uint8Array() : read);
  }
  const names = [...contents.keys()];
  const key = JSON.stringify([BUILD_ID, names, Array.from(contents.values(), digestOf)]);
  const remembered = names.length > 0 ? cache.read('facts', key) : undefined;
  if (remembered) return JSON.parse(remembered.toString()) as FolderFacts;
  const ofKind = <Facts>(
    isOfKind: (name: string) => boolean,
    read: (path: string, bytes: Uint8Array) => Facts,
  ): Facts[] =>
    [...contents].filter(([name]) => isOfKind(name)).map(([name, bytes]) => read(`${directory}/${name}`, bytes));
  const sharedFactsOf = (path: string, bytes: Uint8Array): ScannedCode => {
    const content = `${nameOf(path)} ${digestOf(bytes)}`;
    const own = scanned.get(content) ?? codeFactsOf(path, bytes);
    scanned.set(content, own);
    return own;
  };
  const facts = {
    configuration: ofKind(isConfigurationFile, sharedFactsOf),
    tests: ofKind(isTestFile, codeFactsOf),
    variableFiles: ofKind(isVariableFile, variableFileFactsOf),
  };
  if (names.length > 0 && !names.some((name) => files.isPrivate(`${directory}/${name}`))) {
    cache.write('facts', key, JSON.stringify(facts));
  }
  return facts;
}

/** The reference tools pass over a link to nowhere under the default names of variable files. */
function isRead(name: string, kind: PathKind): boolean {
  if (kind === 'directory' || (kind === 'missing' && name.startsWith('terraform.tfvars'))) return false;
  return isConfigurationFile(name) || isTestFile(name) || isVariableFile(name);
}
