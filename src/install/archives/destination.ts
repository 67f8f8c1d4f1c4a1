import { appendFileSync, closeSync, mkdirSync, openSync } from 'node:fs';
import { enforceLimit, quote } from '../../diagnostics/index.js';
import { absolutePath, isWithin, parentOf } from '../../host/index.js';
import { InstallError } from '../errors.js';

/** Takes an archive's entries one after the other. It writes synchronously, so nothing piles up in memory. */
export class Destination {
  readonly #directory: string;
  #entries = 0;
  #bytes = 0;
  #descriptor: number | undefined;

  constructor(directory: string) {
    this.#directory = absolutePath(directory);
  }

  /** Both readers hold an entry to the size that it declares. */
  begin(name: string, size: number, kind: 'file' | 'folder' | 'other'): void {
    this.close();
    enforceLimit('archiveEntries', ++this.#entries);
    enforceLimit('archiveSize', (this.#bytes += size));
    if (kind === 'other') return;
    // As for the reference tools, a name that starts with a slash starts at the package's folder.
    const target = absolutePath(this.#directory, `./${name}`);
    if (!isWithin(this.#directory, target)) {
      throw new InstallError(`The archive's entry ${quote(name)} lies outside its folder. Do not trust this package.`);
    }
    mkdirSync(kind === 'file' ? parentOf(target) : target, { recursive: true });
    // Every file is executable, since zips made on Windows record no modes.
    if (kind === 'file') this.#descriptor = openSync(target, 'w', 0o755);
  }

  write(chunk: Buffer): void {
    if (this.#descriptor !== undefined) appendFileSync(this.#descriptor, chunk);
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
