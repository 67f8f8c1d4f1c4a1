import { readFileSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { attempt } from '../files.js';

/** Eight rather than four, so that the content stays aligned for typed arrays. */
const HEADER_SIZE = 8;

function headerOf(content: Uint8Array): Buffer {
  const header = Buffer.from('tfw1....');
  header.writeUInt32BE(crc32(content), 4);
  return header;
}

/** Undefined when the file is missing, cut short or changed. */
export function readEntryFile(file: string): Buffer | undefined {
  const bytes = attempt(() => readFileSync(file));
  const content = bytes?.subarray(HEADER_SIZE);
  return content && bytes?.subarray(0, HEADER_SIZE).equals(headerOf(content)) ? content : undefined;
}

export function writeEntryFile(file: string, content: Uint8Array | string): void {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  writeFileSync(file, Buffer.concat([headerOf(bytes), bytes]));
}

export interface FolderManifest {
  /** The `h1:` hash of the files. */
  readonly hash: string;
  readonly size: number;
  /** What whoever filled the folder wanted kept with it. */
  readonly note: string;
}

/** A folder entry holds its files in `content`, and beside them the manifest. */
export function readManifest(entry: string): FolderManifest | undefined {
  const bytes = readEntryFile(`${entry}/manifest`);
  return bytes && (JSON.parse(bytes.toString()) as FolderManifest);
}

export function writeManifest(entry: string, manifest: FolderManifest): void {
  writeEntryFile(`${entry}/manifest`, JSON.stringify(manifest));
}
