import { createHash } from 'node:crypto';
import { appendFileSync, closeSync, createReadStream, openSync } from 'node:fs';
import { Chunks } from './chunks.js';
import { inflateAhead, type InflatedEntry } from './head-start.js';

const READ_SIZE = 1024 * 1024;

/** An archive that has been read once, and is yet to be verified and unpacked. */
export interface ReceivedArchive {
  readonly file: string;
  /** In hexadecimal. */
  readonly digest: string;
  /** Of a zip, what its head start has inflated. */
  readonly inflated: ReadonlyMap<number, InflatedEntry>;
}

/** Saves a download in `scratch`. */
export function receiveDownload(
  body: AsyncIterable<Buffer>,
  scratch: string,
  algorithm = 'sha256',
): Promise<ReceivedArchive> {
  return receive(savedIn(`${scratch}/archive`, body), `${scratch}/archive`, scratch, algorithm);
}

export function receiveFile(file: string, scratch: string): Promise<ReceivedArchive> {
  return receive(createReadStream(file, { highWaterMark: READ_SIZE }), file, scratch, 'sha256');
}

async function receive(
  bytes: AsyncIterable<Buffer>,
  file: string,
  scratch: string,
  algorithm: string,
): Promise<ReceivedArchive> {
  const hash = createHash(algorithm);
  async function* hashed(): AsyncGenerator<Buffer> {
    for await (const chunk of bytes) {
      hash.update(chunk);
      yield chunk;
    }
  }
  const input = new Chunks(hashed());
  const inflated = await inflateAhead(input, scratch);
  await input.skipRest();
  return { file, digest: hash.digest('hex'), inflated };
}

async function* savedIn(file: string, body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const descriptor = openSync(file, 'w');
  try {
    for await (const chunk of body) {
      appendFileSync(descriptor, chunk);
      yield chunk;
    }
  } finally {
    closeSync(descriptor);
  }
}
