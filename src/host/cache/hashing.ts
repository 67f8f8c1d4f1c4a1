import { createHash } from 'node:crypto';
import { readFileSync, type Stats } from 'node:fs';
import { open } from 'node:fs/promises';
import { entriesBelow, statOf } from '../files.js';

const READ_SIZE = 256 * 1024;

interface ListedFile {
  readonly name: string;
  readonly stats: Stats;
}

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** In hexadecimal. One buffer is reused, so a file of any size takes the same memory. */
async function hashFile(file: string): Promise<string> {
  const hash = createHash('sha256');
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

/** The regular files below a folder, and links to them, in the order of their names. */
export function listFiles(directory: string): ListedFile[] {
  const files = [...entriesBelow(directory)].flatMap(({ name }) => {
    const stats = statOf(`${directory}/${name}`);
    return stats?.isFile() ? [{ name, stats }] : [];
  });
  return files.sort((left, right) => (left.name < right.name ? -1 : 1));
}

/** Changes whenever one of the files is written, without reading any. No program can set a file's `ctime`. */
export function stampOf(files: readonly ListedFile[]): string {
  return JSON.stringify(files.map(({ name, stats }) => [name, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs]));
}

export async function hashFiles(directory: string, files: readonly ListedFile[]): Promise<string> {
  const digests = new Map<string, string>();
  for (const { name, stats } of files) {
    const file = `${directory}/${name}`;
    // A restored cache has thousands of small files, and waiting for each would take far longer than reading it.
    digests.set(name, stats.size <= READ_SIZE ? sha256(readFileSync(file)) : await hashFile(file));
  }
  return hashOfDigests(digests);
}

/** The `h1:` hash of lock files, from the SHA-256 of each file by its name. Names are in the order of their bytes. */
export function hashOfDigests(digests: ReadonlyMap<string, string>): string {
  const lines = Array.from(digests, ([name, digest]) => ({ key: Buffer.from(name), text: `${digest}  ${name}\n` }));
  const hash = createHash('sha256');
  for (const { text } of lines.sort((left, right) => Buffer.compare(left.key, right.key))) hash.update(text);
  return `h1:${hash.digest('base64')}`;
}
