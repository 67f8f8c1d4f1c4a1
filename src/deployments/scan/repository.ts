import { isConfigurationFile } from '../../config/index.js';
import {
  absolutePath,
  Cache,
  destinationOf,
  entriesOf,
  GitError,
  isWithin,
  nameOf,
  parentOf,
  relativePath,
  type DirectoryEntry,
  type FileSystem,
  type Host,
  type Unreadable,
} from '../../host/index.js';
import type { Run } from '../../options/index.js';
import type { ScannedCode, VariableFileFacts } from './file-facts.js';
import { Folder } from './folder.js';

/** What tools download. It is large, and outside git nothing says to ignore it. */
const DOWNLOADS = new Set(['node_modules', '.terraform', '.terragrunt-cache']);

/** What the syntax of a repository's files shows. Each folder is listed and scanned once, when first asked for. */
export class Repository {
  readonly directory: string;
  readonly files: FileSystem;
  readonly host: Host;
  readonly #cache: Cache;
  readonly #folders = new Map<string, Folder>();
  readonly #scanned = new Map<string, ScannedCode>();
  readonly #realDirectory: string;
  readonly #realPaths = new Map<string, string>();
  #everyFolder: string[] | undefined;
  #configurationFolders: string[] | undefined;
  #ignored: ReadonlySet<string> | undefined;

  constructor(directory: string, { host, settings }: Run) {
    this.directory = directory;
    this.files = listingOnce(host.filesIn(directory));
    this.#realDirectory = destinationOf(directory);
    this.host = host;
    this.#cache = new Cache(settings.cacheDirectory);
  }

  /** The files and whole folders that git ignores. Where git cannot run, too much is checked rather than too little. */
  get ignored(): ReadonlySet<string> {
    try {
      return (this.#ignored ??= this.host.gitAt(this.directory)?.untracked('ignored') ?? new Set());
    } catch (failure) {
      if (failure instanceof GitError) return new Set();
      throw failure;
    }
  }

  /** Whether a file that is not there may yet be made, going by git's rules. */
  wouldIgnore(path: string): boolean {
    return this.host.wouldIgnore(path);
  }

  entries(directory: string): readonly DirectoryEntry[] {
    return entriesOf(this.files, directory);
  }

  /** The paths of a folder's files of one kind, but for those that git ignores. */
  filesOf(directory: string, isOfKind: (name: string) => boolean): string[] {
    return this.entries(directory)
      .filter(({ name, kind }) => kind !== 'directory' && isOfKind(name))
      .map(({ name }) => absolutePath(directory, name))
      .filter((path) => !this.ignored.has(path));
  }

  holdsConfiguration(directory: string): boolean {
    return this.filesOf(directory, isConfigurationFile).length > 0;
  }

  folder(directory: string): Folder {
    const folder = this.#folders.get(directory) ?? new Folder(directory, this.files, this.#cache, this.#scanned);
    this.#folders.set(directory, folder);
    return folder;
  }

  variableFile(path: string): VariableFileFacts | undefined {
    return this.folder(parentOf(path)).variableFile(nameOf(path));
  }

  /** Some folders and the local modules that they call, however indirectly, with links followed. */
  modulesFrom(directories: readonly string[]): Set<string> {
    const modules = new Set(directories.map((directory) => this.realPathOf(directory)));
    // The set grows while it is walked.
    for (const module of modules) for (const called of this.folder(module).calls) modules.add(this.realPathOf(called));
    return modules;
  }

  /** With the links inside the repository followed, and its own folder named as it was given. */
  realPathOf(path: string): string {
    const real = this.#realPaths.get(path) ?? destinationOf(path);
    this.#realPaths.set(path, real);
    return isWithin(this.#realDirectory, real) ? this.directory + real.slice(this.#realDirectory.length) : real;
  }

  /** Every folder, but for hidden ones, downloads and what git ignores. */
  everyFolder(): readonly string[] {
    return (this.#everyFolder ??= this.#walk((name) => !name.startsWith('.')));
  }

  configurationFolders(): readonly string[] {
    return (this.#configurationFolders ??= this.everyFolder().filter((folder) => this.holdsConfiguration(folder)));
  }

  /** The same folders, named from the top of the repository. */
  configurationFolderNames(): string[] {
    return this.configurationFolders().map((folder) => relativePath(this.directory, folder));
  }

  /** Every link that git does not ignore. */
  links(): string[] {
    return this.#walk(() => true).flatMap((folder) =>
      this.entries(folder).flatMap(({ name, isLink }) => (isLink ? absolutePath(folder, name) : [])),
    );
  }

  #walk(enters: (name: string) => boolean): string[] {
    const folders = [this.directory];
    // The list grows while it is walked.
    for (const folder of folders) {
      for (const { name, kind, isLink } of this.entries(folder)) {
        if (kind !== 'directory' || isLink || DOWNLOADS.has(name) || !enters(name)) continue;
        const path = absolutePath(folder, name);
        if (!this.ignored.has(path)) folders.push(path);
      }
    }
    return folders;
  }
}

function listingOnce(files: FileSystem): FileSystem {
  const listings = new Map<string, readonly DirectoryEntry[] | Unreadable>();
  return {
    read: (path) => files.read(path),
    kindOf: (path) => files.kindOf(path),
    isPrivate: (path) => files.isPrivate(path),
    list(directory) {
      const listing = listings.get(directory) ?? files.list(directory);
      listings.set(directory, listing);
      return listing;
    },
  };
}
