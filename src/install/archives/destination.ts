import { createHash, type Hash } from 'node:crypto';
import { appendFileSync, closeSync, mkdirSync, openSync, renameSync } from 'node:fs';
import { enforceLimit, quote } from '../../diagnostics/index.js';
import { absolutePath, hashOfDigests, isWithin, parentOf, relativePath } from '../../host/index.js';
import { InstallError } from '../errors.js';

/** The content of an entry, in a file of its own. */
export interface UnpackedFile {
  readonly file: string;
  /** Its SHA-256, in hexadecimal. */
  readonly digest: string;
}

/** Every file is executable, since zips made on Windows record no modes. */
export const UNPACKED_MODE = 0o755;

/** Takes an archive's entries one after the other, and hashes them. It writes synchronously, so nothing piles up in memory. */
export class Destination {
  readonly #directory: string;
  /** By the path in the folder. */
  readonly #digests = new Map<string, string>();
  #entries = 0;
  #bytes = 0;
  #open: { readonly target: string; readonly descriptor: number; readonly hash: Hash } | undefined;

  constructor(directory: string) {
    this.#directory = absolutePath(directory);
  }

  /** The `h1:` hash of the files that have been closed. */
  get hash(): string {
    return hashOfDigests(this.#digests);
  }

  /** Both readers hold an entry to the size that it declares. */
  begin(name: string, size: number, kind: 'file' | 'folder' | 'other'): void {
    this.#count(size);
    if (kind === 'folder') mkdirSync(this.#targetOf(name), { recursive: true });
    if (kind !== 'file') return;
    const target = this.#placeForFile(name);
    this.#open = { target, descriptor: openSync(target, 'w', UNPACKED_MODE), hash: createHash('sha256') };
  }

  write(chunk: Buffer): void {
    if (this.#open) appendFileSync(this.#open.descriptor, chunk);
    this.#open?.hash.update(chunk);
  }

  /** For an entry that has been unpacked elsewhere. */
  moveIn(name: string, size: number, { file, digest }: UnpackedFile): void {
    this.#count(size);
    const target = this.#placeForFile(name);
    renameSync(file, target);
    this.#digests.set(relativePath(this.#directory, target), digest);
  }

  close(): void {
    if (!this.#open) return;
    const { target, descriptor, hash } = this.#open;
    this.#open = undefined;
    closeSync(descriptor);
    this.#digests.set(relativePath(this.#directory, target), hash.digest('hex'));
  }

  #count(size: number): void {
    this.close();
    enforceLimit('archiveEntries', ++this.#entries);
    enforceLimit('archiveSize', (this.#bytes += size));
  }

  #placeForFile(name: string): string {
    const target = this.#targetOf(name);
    mkdirSync(parentOf(target), { recursive: true });
    return target;
  }

  /** As for the reference tools, a name that starts with a slash starts at the package's folder. */
  #targetOf(name: string): string {
    const target = absolutePath(this.#directory, `./${name}`);
    if (isWithin(this.#directory, target)) return target;
    throw new InstallError(`The archive's entry ${quote(name)} lies outside its folder. Do not trust this package.`);
  }
}
