import { createReadStream, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import type { Destination } from './destination.js';
import { DEFLATED } from './head-start.js';
import type { ReceivedArchive } from './received.js';

const END_RECORD = { signature: 'PK\x05\x06', size: 22, commentLengthAt: 20, longestComment: 0xffff };

export async function extractZip({ file, inflated }: ReceivedArchive, destination: Destination): Promise<void> {
  const unclaimed = new Map(inflated);
  // The library's own check of names refuses a leading slash. The destination checks them instead.
  const options = { decodeStrings: false };
  const zip = await yauzl.fromRandomAccessReaderPromise(new FileReader(file), await endOfZip(file), options);
  for await (const entry of zip.eachEntry()) {
    const name = yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
    const { relativeOffsetOfLocalHeader: offset, compressionMethod, compressedSize, uncompressedSize: size } = entry;
    const kind = name.endsWith('/') ? 'folder' : 'file';
    const ready = kind === 'file' && compressionMethod === DEFLATED ? unclaimed.get(offset) : undefined;
    if (ready?.size === size && ready.packedSize === compressedSize) {
      unclaimed.delete(offset);
      destination.moveIn(name, size, ready);
    } else {
      destination.begin(name, size, kind);
      for await (const chunk of await zip.openReadStreamPromise(entry)) destination.write(chunk as Buffer);
    }
  }
}

/** The library refuses bytes after the last record, such as padding, so it is shown the file only up to there. */
async function endOfZip(file: string): Promise<number> {
  const { size } = statSync(file);
  const start = Math.max(0, size - END_RECORD.size - END_RECORD.longestComment);
  const tail = await buffer(createReadStream(file, { start }));
  const at = tail.lastIndexOf(END_RECORD.signature);
  if (at < 0 || at + END_RECORD.size > tail.length) return size;
  return Math.min(size, start + at + END_RECORD.size + tail.readUInt16LE(at + END_RECORD.commentLengthAt));
}

class FileReader extends yauzl.RandomAccessReader {
  readonly #file: string;

  constructor(file: string) {
    super();
    this.#file = file;
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return createReadStream(this.#file, { start, end: end - 1 });
  }
}
