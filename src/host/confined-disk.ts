import { LIMITS } from '../diagnostics/index.js';
import type { Disk, EntryKind } from './disk.js';
import {
  isOmission,
  type DirectoryEntry,
  type FileSystem,
  type Omission,
  type PathKind,
  type Refusal,
  type Unreadable,
} from './file-system.js';
import { isWithin, leadsIntoGitFolder } from './files.js';
import type { Privacy } from './privacy.js';

interface Found {
  readonly path: string;
  readonly kind: Exclude<EntryKind, 'link' | Omission>;
  readonly size: number;
}

const LONGEST_PATH = 4096;

/** The disk as an untrusted configuration may see it: a few folders, whatever links and `..` say. */
export class ConfinedDisk implements FileSystem {
  readonly #disk: Disk;
  readonly #areas: string[];
  readonly #privacy: Privacy;

  constructor(disk: Disk, areas: readonly string[], privacy: Privacy) {
    this.#disk = disk;
    this.#areas = areas.map((area) => disk.resolve(area));
    this.#privacy = privacy;
  }

  /** Opens one more place: the folder of a module that was just downloaded, or a file that the user has named. */
  admit(path: string, privacy?: 'public' | 'private'): void {
    const area = this.#disk.resolve(path);
    if (!this.#areas.includes(area)) this.#areas.push(area);
    if (privacy === 'public') this.#privacy.declarePublic(area);
    if (privacy === 'private') this.#privacy.declarePrivate(area);
  }

  read(path: string): Uint8Array | Unreadable {
    const found = this.#find(path);
    if (typeof found === 'string') return found;
    if (found.kind === 'directory') return 'directory';
    // Reading a pipe or a device might never end.
    if (found.kind !== 'file') return 'denied';
    if (found.size > LIMITS.fileSize.most) return 'too-large';
    return this.#disk.readFile(found.path) ?? 'denied';
  }

  kindOf(path: string): PathKind {
    const found = this.#find(path);
    return typeof found === 'string' ? found : found.kind;
  }

  list(directory: string): readonly DirectoryEntry[] | Unreadable {
    const found = this.#find(directory);
    if (typeof found === 'string') return found;
    if (found.kind !== 'directory') return 'missing';
    const entries = this.#disk.readFolder(found.path);
    if (entries === undefined) return 'denied';
    return Array.from(entries, ([name, kind]) => this.#describe(found.path, name, kind)).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    );
  }

  isPrivate(path: string): boolean {
    const found = this.#find(path);
    return typeof found === 'string'
      ? found === 'withheld'
      : this.#privacy.isPrivate(found.path, found.kind === 'directory');
  }

  #describe(directory: string, name: string, kind: EntryKind): DirectoryEntry {
    const needsLook = kind === 'link' || leadsIntoGitFolder(name) || this.#privacy.withholdsFiles;
    return { name, kind: needsLook ? this.kindOf(`${directory}/${name}`) : kind, isLink: kind === 'link' };
  }

  #find(asked: string): Found | 'missing' | Refusal {
    if (asked.length > LONGEST_PATH) return 'missing';
    const path = this.#disk.resolve(asked);
    const isAllowed = this.#areas.some((area) => isWithin(area, path) && !leadsIntoGitFolder(path.slice(area.length)));
    if (!isAllowed) return 'outside';
    const entry = this.#disk.inspect(path);
    // A link that is left is part of a loop.
    if (entry === undefined || entry.kind === 'link') return 'missing';
    if (isOmission(entry.kind)) return entry.kind;
    if (this.#privacy.isWithheld(path, entry.kind === 'directory')) return 'withheld';
    return { path, kind: entry.kind, size: entry.size };
  }
}
