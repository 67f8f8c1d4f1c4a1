import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { LimitError, messageOf } from '../../diagnostics/index.js';
import { InstallError } from '../errors.js';
import { Destination } from './destination.js';
import type { ReceivedArchive } from './received.js';

/** Node reads neither of these compressions, so the system's program does. */
const DECOMPRESSORS = new Map([
  ['tar.bz2', 'bzip2'],
  ['tbz2', 'bzip2'],
  ['tar.xz', 'xz'],
  ['txz', 'xz'],
]);
/** Small, since it may unpack to a thousand times as much. */
const GZIP_READ_SIZE = 16 * 1024;
const TAR_KINDS = new Map<string, 'file' | 'folder'>([
  ['File', 'file'],
  ['OldFile', 'file'],
  ['ContiguousFile', 'file'],
  ['Directory', 'folder'],
]);

export const ARCHIVE_FORMATS = ['zip', 'tar', 'tar.gz', 'tgz', ...DECOMPRESSORS.keys()];

/** How a file of each format begins, in hexadecimal. A plain tar file begins with a name. */
const SIGNATURES = { zip: '504b', 'tar.gz': '1f8b', 'tar.bz2': '425a68', 'tar.xz': 'fd377a585a00' };

export async function formatByContent(file: string): Promise<string> {
  const start = (await buffer(createReadStream(file, { end: 7 }))).toString('hex');
  return Object.entries(SIGNATURES).find(([, signature]) => start.startsWith(signature))?.[0] ?? 'tar';
}

/**
 * Unpacks an untrusted archive, and gives the `h1:` hash of its files. It makes only folders and plain files, so no link
 * can lead a write out.
 */
export async function extractArchive(archive: ReceivedArchive, format: string, directory: string): Promise<string> {
  const destination = new Destination(directory);
  try {
    if (format === 'zip') await (await import('./zip.js')).extractZip(archive, destination);
    else await extractTar(archive.file, format, destination);
  } catch (failure) {
    if (failure instanceof InstallError || failure instanceof LimitError) throw failure;
    throw new InstallError(
      `The archive could not be unpacked: ${messageOf(failure)}. Check that it is a sound ${format} file.`,
    );
  } finally {
    destination.close();
  }
  return destination.hash;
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
  const archive = { hasEnded: false };
  parser.on('eof', () => (archive.hasEnded = true));
  for await (const chunk of tarBytesOf(file, format)) {
    parser.write(chunk);
    // What follows the end marker is not the archive's.
    if (archive.hasEnded) return;
  }
  parser.end();
}

function tarBytesOf(file: string, format: string): AsyncIterable<Buffer> {
  const program = DECOMPRESSORS.get(format);
  if (program !== undefined) return decompress(program, file);
  return format === 'tar' ? createReadStream(file) : gunzip(file);
}

/** Node's own zlib drops the last of the content when stray bytes follow it. This gives all of it before it fails. */
async function* gunzip(file: string): AsyncGenerator<Buffer> {
  const { Gunzip } = await import('fflate');
  const unpacked: Buffer[] = [];
  const stream = new Gunzip((bytes) => unpacked.push(Buffer.from(bytes)));
  for await (const chunk of createReadStream(file, { highWaterMark: GZIP_READ_SIZE })) {
    try {
      stream.push(chunk as Buffer);
    } finally {
      yield* unpacked.splice(0);
    }
  }
  stream.push(new Uint8Array(), true);
  yield* unpacked;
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
