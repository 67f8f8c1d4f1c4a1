import type { MadeFile, SourceFiles } from '../../../config/index.js';
import type { Diagnostics } from '../../../diagnostics/index.js';
import { entriesOf, isWithin, type DirectoryEntry, type PathKind, type Unreadable } from '../../../host/index.js';
import type { GeneratedFile } from './generated-file.js';

/**
 * The folder that Terraform would run in: the source's files, the unit's own over them, and the generated ones over both.
 * It lies in the place of the source, so that the modules around that keep their paths and are shared with other units.
 */
export class WorkingCopy implements SourceFiles {
  readonly directory: string;
  /** By path. */
  readonly generated = new Map<string, GeneratedFile>();
  /** Paths that Terragrunt leaves out or removes. */
  readonly removed = new Set<string>();
  /** Configuration files may be added that we know nothing of. */
  isOpen = false;
  /** So may variable files. */
  mayLackValues = false;
  /** So may any other file that the module reads. */
  mayLackFiles = false;
  readonly #base: SourceFiles;
  readonly #unitDirectory: string;

  constructor(base: SourceFiles, directory: string, unitDirectory: string) {
    this.#base = base;
    this.directory = directory;
    this.#unitDirectory = unitDirectory;
  }

  originOf(path: string): string {
    const located = this.#locate(path);
    return this.#base.originOf?.(located) ?? located;
  }

  parserOf(path: string): ((diagnostics: Diagnostics) => MadeFile) | undefined {
    const file = this.generated.get(path);
    return file && ((diagnostics) => file.parse(diagnostics));
  }

  lacksFiles(directory: string): boolean {
    return this.isOpen && directory === this.directory;
  }

  read(path: string): Uint8Array | Unreadable {
    const generated = this.generated.get(path);
    // A file function must not return the holes. For a file that is `outside`, it returns an unknown.
    if (generated) return generated.hasHoles ? 'outside' : generated.bytes;
    return this.removed.has(path) ? 'missing' : this.#base.read(this.#locate(path));
  }

  kindOf(path: string): PathKind {
    if (this.generated.has(path)) return 'file';
    const kind = this.removed.has(path) ? 'missing' : this.#base.kindOf(this.#locate(path));
    return kind === 'missing' && this.#generatedIn(path).length > 0 ? 'directory' : kind;
  }

  list(directory: string): readonly DirectoryEntry[] | Unreadable {
    const listed = this.#base.list(directory);
    const own = this.#inUnit(directory);
    if (!isWithin(this.directory, directory)) return listed;
    const added = [...(own === undefined ? [] : entriesOf(this.#base, own)), ...this.#generatedIn(directory)];
    if (typeof listed === 'string' && added.length === 0 && !this.lacksFiles(directory)) return listed;
    const entries = new Map(
      [...(typeof listed === 'string' ? [] : listed), ...added].map((entry) => [entry.name, entry]),
    );
    return [...entries.values()]
      .filter(({ name }) => !this.removed.has(`${directory}/${name}`) || this.generated.has(`${directory}/${name}`))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  isPrivate(path: string): boolean {
    return !this.generated.has(path) && this.#base.isPrivate(this.#locate(path));
  }

  /** The places that a file of the copy may come from. */
  sourcesOf(path: string): string[] {
    return [path, this.#inUnit(path) ?? []].flat();
  }

  #generatedIn(directory: string): DirectoryEntry[] {
    return [...this.generated.keys()]
      .filter((path) => path.startsWith(`${directory}/`))
      .map((path) => path.slice(directory.length + 1).split('/'))
      .map(([name = '', below]) => ({ name, kind: below === undefined ? 'file' : 'directory', isLink: false }));
  }

  #inUnit(path: string): string | undefined {
    const isElsewhere = this.directory === this.#unitDirectory || !isWithin(this.directory, path);
    return isElsewhere ? undefined : this.#unitDirectory + path.slice(this.directory.length);
  }

  #locate(path: string): string {
    const own = this.#inUnit(path);
    return own !== undefined && path !== this.directory && this.#base.kindOf(own) !== 'missing' ? own : path;
  }
}
