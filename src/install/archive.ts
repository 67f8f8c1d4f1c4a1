import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ReadEntry } from 'tar';
import { enforceLimit, LimitError, quote } from '../diagnostics/index.js';
import { InstallError, messageOf } from './errors.js';
import { enginePath, liesWithin } from './files.js';

/** Node reads neither of these compressions, so the system's program does. */
const DECOMPRESSORS = new Map([
  ['tar.bz2', 'bzip2'],
  ['tbz2', 'bzip2'],
  ['tar.xz', 'xz'],
  ['txz', 'xz'],
]);
const TAR_FILE_TYPES = new Set(['File', 'OldFile', 'ContiguousFile']);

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
  }
}

class Destination {
  readonly #directory: string;
  #entries = 0;
  #bytes = 0;

  constructor(directory: string) {
    this.#directory = directory;
  }

  /** With no content, the entry is a folder. */
  async add(name: string, content?: AsyncIterable<Buffer>): Promise<void> {
    enforceLimit('archiveEntries', ++this.#entries);
    const target = enginePath(this.#directory, name);
    if (!liesWithin(this.#directory, target)) {
      throw new InstallError(`The archive's entry ${quote(name)} lies outside its folder. Do not trust this package.`);
    }
    await mkdir(content ? dirname(target) : target, { recursive: true });
    if (content) await this.#write(target, content);
  }

  /** Everything is executable, since zips made on Windows record no modes. */
  async #write(target: string, content: AsyncIterable<Buffer>): Promise<void> {
    const handle = await open(target, 'w', 0o755);
    try {
      for await (const chunk of content) {
        enforceLimit('archiveSize', (this.#bytes += chunk.length));
        await handle.appendFile(chunk);
      }
    } finally {
      await handle.close();
    }
  }
}

async function extractZip(file: string, destination: Destination): Promise<void> {
  const { default: yauzl } = await import('yauzl');
  const zip = await yauzl.openPromise(file);
  enforceLimit('archiveEntries', zip.entryCount);
  for await (const entry of zip.eachEntry()) {
    enforceLimit('archiveSize', entry.uncompressedSize);
    await destination.add(
      entry.fileName,
      entry.fileName.endsWith('/') ? undefined : await zip.openReadStreamPromise(entry),
    );
  }
}

async function extractTar(file: string, format: string, destination: Destination): Promise<void> {
  const { Parser } = await import('tar');
  const parser = new Parser({ strict: true });
  let written = Promise.resolve();
  parser.on('entry', (entry: ReadEntry) => {
    written = written
      .then(async () => {
        if (TAR_FILE_TYPES.has(entry.type)) return destination.add(entry.path, entry);
        entry.resume();
        return destination.add(entry.type === 'Directory' ? entry.path : '.');
      })
      .catch((failure: unknown) => {
        parser.abort(failure as Error);
      });
  });
  const program = DECOMPRESSORS.get(format);
  await pipeline(program === undefined ? createReadStream(file) : decompress(program, file), parser);
  await written;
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
