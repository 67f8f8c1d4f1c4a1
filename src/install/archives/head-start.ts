/**
 * Inflates a zip while it is still arriving. What a zip holds is said by the directory at its end, and nothing in it can be
 * trusted before its checksum is known. But the data of each file comes earlier, behind a header of its own. So each is
 * inflated and hashed as it passes, into a scratch file that is named by its offset. Once the zip is verified, unpacking
 * only has to rename the files that the directory agrees with. The head start never fails: it stops at whatever it does
 * not expect, and unpacking then reads the rest from the saved zip, or reports the fault.
 */
import { createHash } from 'node:crypto';
import { on } from 'node:events';
import { open } from 'node:fs/promises';
import { createInflateRaw, type InflateRaw } from 'node:zlib';
import { LIMITS } from '../../diagnostics/index.js';
import type { Chunks } from './chunks.js';
import { UNPACKED_MODE, type UnpackedFile } from './destination.js';

const MEBIBYTE = 1024 * 1024;
/** Chunks are of a mebibyte. With Node's 16 KiB, passing them between threads takes longer than inflating them. */
const MOST_WAITING_CHUNKS = 4;
/** Programs shrink to a fifth or so. What grows far more waits for the directory, which may refuse it at once. */
const MOST_GROWTH = 50;

const HEADER = { signature: 'PK\x03\x04', size: 30, methodAt: 8, packedSizeAt: 18, nameSizeAt: 26, extraSizeAt: 28 };
/** The sizes and the checksum, which a writer that cannot seek puts after the data: 12 to 24 bytes. */
const LONGEST_TRAILER = 24;
export const DEFLATED = 8;

export interface InflatedEntry extends UnpackedFile {
  readonly packedSize: number;
  readonly size: number;
}

/** Gives the entries by the offsets of their headers. It may leave some of the input unread. */
export async function inflateAhead(input: Chunks, scratch: string): Promise<Map<number, InflatedEntry>> {
  const entries = new Map<number, InflatedEntry>();
  let total = 0;
  const hasRoomFor = (bytes: number): boolean =>
    (total += bytes) <= Math.min(LIMITS.archiveSize.most, MOST_GROWTH * input.position + MEBIBYTE);
  try {
    for (let count = 0; count < LIMITS.archiveEntries.most; count++) {
      const header = await nextHeader(input);
      if (!header) break;
      const offset = input.position - HEADER.size;
      await input.takeBytes(header.readUInt16LE(HEADER.nameSizeAt) + header.readUInt16LE(HEADER.extraSizeAt));
      if (header.readUInt16LE(HEADER.methodAt) === DEFLATED) {
        entries.set(offset, await inflate(input, `${scratch}/${offset}`, hasRoomFor));
      } else {
        // Folders and tiny files are stored as they are. Anything large that is stored has nothing to gain here.
        const size = header.readUInt32LE(HEADER.packedSizeAt);
        if (size > MEBIBYTE) break;
        await input.takeBytes(size);
      }
    }
  } catch {
    // A failure of the download comes again when the rest is read, and any other when the zip is unpacked.
  }
  return entries;
}

async function nextHeader(input: Chunks): Promise<Buffer | undefined> {
  let bytes = await input.takeBytes(HEADER.signature.length);
  for (let passed = 0; bytes.toString('latin1') !== HEADER.signature; passed += bytes.length) {
    if (passed === LONGEST_TRAILER || bytes.length === 0) return undefined;
    bytes = await input.takeBytes(HEADER.signature.length);
  }
  return Buffer.concat([bytes, await input.takeBytes(HEADER.size - bytes.length)]);
}

/** Three threads work at once: one inflates the next chunk while another writes this one, and this thread hashes it. */
async function inflate(input: Chunks, file: string, hasRoomFor: (bytes: number) => boolean): Promise<InflatedEntry> {
  const handle = await open(file, 'w', UNPACKED_MODE);
  const inflater = createInflateRaw({ chunkSize: MEBIBYTE });
  const hash = createHash('sha256');
  let size = 0;
  try {
    // The stream's own iterator would copy the chunks that are waiting into one.
    const output = on(inflater, 'data', { close: ['end'], highWaterMark: MOST_WAITING_CHUNKS });
    const feeding = feed(input, inflater).catch((failure: unknown) => inflater.destroy(failure as Error));
    for await (const [chunk] of output as AsyncIterable<[Buffer]>) {
      if (!hasRoomFor(chunk.length)) throw new RangeError('The entry is too large for a head start.');
      const writing = handle.appendFile(chunk);
      hash.update(chunk);
      size += chunk.length;
      await writing;
      release(chunk);
    }
    await feeding;
    return { file, size, packedSize: inflater.bytesWritten, digest: hash.digest('hex') };
  } finally {
    inflater.on('error', () => undefined).destroy();
    await handle.close();
  }
}

/** Frees zlib's buffer once its last bytes have been used, which spares V8 most collections. Node 20 cannot. */
function release({ buffer, byteOffset, length }: Buffer): void {
  if (byteOffset + length === MEBIBYTE) (buffer as { transfer?: (size: number) => unknown }).transfer?.(0);
}

/** A header need not say how long the data is. It has ended when the inflater leaves some input unused. */
async function feed(input: Chunks, inflater: InflateRaw): Promise<void> {
  for (let chunk = await input.take(); chunk; chunk = await input.take()) {
    const before = inflater.bytesWritten;
    await new Promise((resolve) => inflater.write(chunk, resolve));
    const unused = chunk.subarray(inflater.bytesWritten - before);
    input.putBack(unused);
    if (unused.length > 0) break;
  }
  inflater.end();
}
