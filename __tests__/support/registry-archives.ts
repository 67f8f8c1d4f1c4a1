import { createHash } from 'node:crypto';
import { crc32, deflateRawSync } from 'node:zlib';
import { Header } from 'tar';

/** Contents by name. Names go into the archive as they are, however bad. */
export type ArchiveFiles = Readonly<Record<string, string | Buffer>>;

export function sha256(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Little-endian fields, each as its width in bytes and its value. */
function fields(...values: (readonly [number, number])[]): Buffer {
  return Buffer.concat(
    values.map(([width, value]) => {
      const bytes = Buffer.alloc(width);
      bytes.writeUIntLE(value, 0, width);
      return bytes;
    }),
  );
}

/** Every file is executable. Large ones are stored rather than compressed, which is quicker. */
export function zipOf(files: ArchiveFiles): Buffer {
  const entries: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, plain] = [Buffer.from(path), Buffer.from(content)];
    const isStored = plain.length > 1_000_000;
    const data = isStored ? plain : deflateRawSync(plain);
    const format = fields([2, 20], [2, 0x800], [2, isStored ? 0 : 8], [2, 0], [2, 0x21]);
    const sizes = fields([4, crc32(plain)], [4, data.length], [4, plain.length], [2, name.length], [2, 0]);
    const place = fields([2, 0], [2, 0], [2, 0], [4, 0o100755 * 0x10000], [4, offset]);
    const entry = Buffer.concat([fields([4, 0x04034b50]), format, sizes, name, data]);
    directory.push(fields([4, 0x02014b50], [2, 0x0314]), format, sizes, place, name);
    entries.push(entry);
    offset += entry.length;
  }
  const listing = Buffer.concat(directory);
  const count = [2, entries.length] as const;
  const end = fields([4, 0x06054b50], [4, 0], count, count, [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...entries, listing, end]);
}

/** The symbolic links come first, so that a file may be named through one. */
export function tarOf(files: ArchiveFiles, links: Readonly<Record<string, string>> = {}): Buffer {
  const blockOf = (header: Header): Buffer => {
    const block = Buffer.alloc(512);
    header.encode(block);
    return block;
  };
  const linkBlocks = Object.entries(links).map(([path, linkpath]) =>
    blockOf(new Header({ path, linkpath, type: 'SymbolicLink', size: 0, mode: 0o777 })),
  );
  const fileBlocks = Object.entries(files).flatMap(([path, content]) => {
    const data = Buffer.from(content);
    return [
      blockOf(new Header({ path, type: 'File', size: data.length, mode: 0o644 })),
      data,
      Buffer.alloc(-data.length & 511),
    ];
  });
  return Buffer.concat([...linkBlocks, ...fileBlocks, Buffer.alloc(1024)]);
}

/** The two hashes by which a lock file knows a package of these files. */
export function lockHashesOf(files: ArchiveFiles): { h1: string; zh: string } {
  const lines = Object.keys(files)
    .sort()
    .map((name) => `${sha256(files[name] ?? '')}  ${name}\n`);
  return {
    h1: `h1:${Buffer.from(sha256(lines.join('')), 'hex').toString('base64')}`,
    zh: `zh:${sha256(zipOf(files))}`,
  };
}
