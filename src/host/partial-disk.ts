import type { Disk, EntryKind } from './disk.js';
import type { Omission } from './file-system.js';
import { ancestry, nameOf, parentOf } from './paths.js';

/**
 * The disk of a checkout that lacks some of its commit. What a sparse checkout leaves out, and what a submodule that was
 * not fetched holds, is neither missing nor empty: it is there for whoever deploys, and we cannot see it.
 */
export class PartialDisk implements Disk {
  readonly #disk: Disk;
  readonly #findOmissions: () => ReadonlyMap<string, Omission>;
  #omissions: ReadonlyMap<string, Omission> | undefined;
  /** By folder and name. A folder that leads to something omitted is among them, and counts only if it is missing. */
  #omitted: Map<string, Map<string, Omission>> | undefined;

  constructor(disk: Disk, findOmissions: () => ReadonlyMap<string, Omission>) {
    this.#disk = disk;
    this.#findOmissions = findOmissions;
  }

  get omissions(): ReadonlyMap<string, Omission> {
    return (this.#omissions ??= this.#findOmissions());
  }

  resolve(path: string): string {
    return this.#disk.resolve(path);
  }

  inspect(path: string): ReturnType<Disk['inspect']> {
    const entry = this.#disk.inspect(path);
    if (this.#byFolder.size === 0) return entry;
    if ([...ancestry(path)].some((above) => this.#omissionAt(above) === 'submodule')) {
      return { kind: 'submodule', size: 0 };
    }
    return entry ?? (this.#omissionAt(path) && { kind: 'sparse', size: 0 });
  }

  readFile(path: string): Uint8Array | undefined {
    return this.#disk.readFile(path);
  }

  readFolder(path: string): ReadonlyMap<string, EntryKind> | undefined {
    const entries = this.#disk.readFolder(path);
    const omitted = this.#byFolder.get(path);
    if (!entries || !omitted) return entries;
    return new Map([...entries, ...[...omitted].filter(([name, why]) => why === 'submodule' || !entries.has(name))]);
  }

  #omissionAt(path: string): Omission | undefined {
    return this.#byFolder.get(parentOf(path))?.get(nameOf(path));
  }

  get #byFolder(): ReadonlyMap<string, ReadonlyMap<string, Omission>> {
    if (this.#omitted) return this.#omitted;
    const byFolder = new Map<string, Map<string, Omission>>();
    for (const [path, why] of this.omissions) {
      for (const entry of ancestry(path)) {
        const siblings = byFolder.get(parentOf(entry)) ?? new Map<string, Omission>();
        if (siblings.has(nameOf(entry))) break;
        byFolder.set(parentOf(entry), siblings.set(nameOf(entry), entry === path ? why : 'sparse'));
      }
    }
    return (this.#omitted = byFolder);
  }
}
