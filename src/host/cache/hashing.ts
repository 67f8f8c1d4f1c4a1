import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { open } from 'node:fs/promises';
import { entriesBelow, statOf } from '../files.js';

const READ_SIZE = 256 * 1024;

interface ListedFile {
  readonly name: string;
  readonly stats: Stats;
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** In hexadecimal. One buffer is reused, so a file of any size takes the same memory. */
export async function hashFile(file: string, algorithm = 'sha256'): Promise<string> {
  const hash = createHash(algorithm);
  const buffer = Buffer.allocUnsafe(READ_SIZE);
  const handle = await open(file);
  try {
    for (;;) {
      const { bytesRead } = await handle.read(buffer);
      if (bytesRead === 0) return hash.digest('hex');
      hash.update(buffer.subarray(0, bytesRead));
    }
  } finally {
    await handle.close();
  }
}

/** The regular files below a folder, and links to them, in the byte order of their names. */
export function listFiles(directory: string): ListedFile[] {
  const files = [...entriesBelow(directory)].flatMap(({ name }) => {
    const stats = statOf(`${directory}/${name}`);
    return stats?.isFile() ? [{ name, stats, bytes: Buffer.from(name) }] : [];
  });
  return files.sort((left, right) => Buffer.compare(left.bytes, right.bytes));
}

/** Changes whenever one of the files is written, without reading any. No program can set a file's `ctime`. */
export function stampOf(files: readonly ListedFile[]): string {
  return JSON.stringify(files.map(({ name, stats }) => [name, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs]));
}

/** The `h1:` hash of lock files. */
export async function hashFiles(directory: string, files: readonly ListedFile[]): Promise<string> {
  const hash = createHash('sha256');
  for (const { name } of files) hash.update(`${await hashFile(`${directory}/${name}`)}  ${name}\n`);
  return `h1:${hash.digest('base64')}`;
}
