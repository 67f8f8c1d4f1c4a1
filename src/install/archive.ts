import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, closeSync, createReadStream, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { enforceLimit, LimitError, quote } from '../diagnostics/index.js';
import { absolutePath, isWithin } from '../host/index.js';
import { InstallError, messageOf } from './errors.js';

/** Node reads neither of these compressions, so the system's program does. */
const DECOMPRESSORS = new Map([
  ['tar.bz2', 'bzip2'],
  ['tbz2', 'bzip2'],
  ['tar.xz', 'xz'],
  ['txz', 'xz'],
]);
const TAR_KINDS = new Map<string, 'file' | 'folder'>([
  ['File', 'file'],
  ['OldFile', 'file'],
  ['ContiguousFile', 'file'],
  ['Directory', 'folder'],
]);

export const ARCHIVE_FORMATS = ['zip', 'tar', 'tar.gz', 'tgz', ...DECOMPRESSORS.keys()];

/** Unpacks an untrusted archive as a stream. It makes only folders and plain files, so no link can lead a write out. */
export async function extractArchive(file: string, format: string, directory: string): Promise<void> {
  const destination = new Destination(directory);
  try {
    await (format === 'zip' ? extractZip(file, destination) : extractTar(file, format, destination));
  } catch (failure) {
    if (failure instanceof InstallError || failure instanceof LimitError) throw failure;
    throw new InstallError(
      `The archive could not be unpacked: ${messageOf(failure)}. Check that it is a sound ${format} file.`,
    );
  } finally {
    destination.close();
  }
}

/** Takes an archive's entries one after the other. It writes synchronously, so nothing piles up in memory. */
class Destination {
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
    const target = absolutePath(this.#directory, name);
    if (!isWithin(this.#directory, target)) {
      throw new InstallError(`The archive's entry ${quote(name)} lies outside its folder. Do not trust this package.`);
    }
    mkdirSync(kind === 'file' ? dirname(target) : target, { recursive: true });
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

async function extractZip(file: string, destination: Destination): Promise<void> {
  const { default: yauzl } = await import('yauzl');
  const zip = await yauzl.openPromise(file);
  for await (const entry of zip.eachEntry()) {
    destination.begin(entry.fileName, entry.uncompressedSize, entry.fileName.endsWith('/') ? 'folder' : 'file');
    for await (const chunk of await zip.openReadStreamPromise(entry)) destination.write(chunk as Buffer);
  }
}

async function extractTar(file: string, format: string, destination: Destination): Promise<void> {
  const { Parser } = await import('tar');
  // The parser calls back, and throws, from within `write` and `end`.
  const parser = new Parser({
    strict: true,
    onReadEntry: (entry) => {
      destination.begin(entry.path, entry.size, TAR_KINDS.get(entry.type) ?? 'other');
      entry.on('data', (chunk) => {
        destination.write(chunk);
      });
    },
  });
  const program = DECOMPRESSORS.get(format);
  for await (const chunk of program === undefined ? createReadStream(file) : decompress(program, file)) {
    parser.write(chunk as Buffer);
  }
  parser.end();
}

async function* decompress(program: string, file: string): AsyncGenerator<Buffer> {
  const child = spawn(program, ['-dc', '--', file], { stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    await once(child, 'spawn').catch(() => {
      throw new InstallError(
        `Unpacking this archive takes the program ${program}. Install it, or use a zip or tar.gz.`,
      );
    });
    const exit = once(child, 'exit');
    yield* child.stdout as AsyncIterable<Buffer>;
    if ((await exit)[0] !== 0) throw new Error(`${program} rejected it`);
  } finally {
    child.kill();
  }
}
