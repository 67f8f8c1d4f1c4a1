import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';
import { expect, it } from 'vitest';
import { extractArchive } from '../../src/install/archives/archive.js';
import { receiveDownload } from '../../src/install/archives/received.js';
import { Project } from '../support/project.js';
import { lockHashesOf, sha256, zipOf, type ArchiveFiles } from '../support/registry-archives.js';

/** As Go writes one: the sizes of each file follow its data. */
function streamedZipOf(files: ArchiveFiles, stored: readonly string[] = []): Buffer {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((_, piece) => pieces.push(piece));
  for (const [name, content] of Object.entries(files)) {
    const entry = stored.includes(name) ? new ZipPassThrough(name) : new ZipDeflate(name, { level: 1 });
    zip.add(entry);
    entry.push(Buffer.from(content), true);
  }
  zip.end();
  return Buffer.concat(pieces);
}

let trials = 0;

async function receive(project: Project, zip: Buffer, chunkSize = 65_536) {
  const [scratch, directory] = [project.path(`scratch${++trials}`), project.path(`content${trials}`)];
  for (const folder of [scratch, directory]) mkdirSync(folder);
  const starts = Array.from({ length: Math.ceil(zip.length / chunkSize) }, (_, at) => at * chunkSize);
  const archive = await receiveDownload(Readable.from(starts.map((at) => zip.subarray(at, at + chunkSize))), scratch);
  const unpack = async (): Promise<{ h1: string; files: Record<string, string> }> => ({
    h1: await extractArchive(archive, 'zip', directory),
    files: Object.fromEntries(
      readdirSync(directory).map((name) => [name, readFileSync(`${directory}/${name}`, 'utf8')]),
    ),
  });
  return { archive, scratch, directory, unpack };
}

it('inflates every file as it arrives, wherever the chunks end', async () => {
  const project = new Project();
  const content = fc.oneof(fc.string({ maxLength: 300 }), fc.constant('PK\x03\x04'.repeat(20)));
  const someFiles = fc.dictionary(fc.constantFrom('a', 'b', 'é c'), content, { minKeys: 1, noNullPrototype: true });
  const pack = fc.constantFrom(zipOf, streamedZipOf);
  await fc.assert(
    fc.asyncProperty(someFiles, pack, fc.integer({ min: 1, max: 120 }), async (files, pack, chunkSize) => {
      const zip = pack(files);
      const { archive, scratch, directory, unpack } = await receive(project, zip, chunkSize);
      expect([archive.digest, archive.inflated.size]).toEqual([sha256(zip), Object.keys(files).length]);
      expect(readdirSync(directory)).toEqual([]);
      expect(await unpack()).toEqual({ h1: lockHashesOf(files).h1, files });
      expect(readdirSync(scratch)).toEqual(['archive']);
    }),
    { seed: 1, numRuns: 60 },
  );
});

const LARGE = Array.from({ length: 400_000 }, (_, at) => `line ${at}\n`).join('');
const FILES = { first: LARGE, second: 'PK\x03\x04 stored', third: 'last' };

it.each([
  ['files of several chunks', streamedZipOf(FILES)],
  ['a stored file whose size comes after it', streamedZipOf(FILES, ['second'])],
  ['a large stored file', zipOf(FILES)],
])('unpacks a zip with %s', async (_, zip) => {
  const { h1, files } = await (await receive(new Project(), zip)).unpack();
  expect([h1, sha256(JSON.stringify(files))]).toEqual([lockHashesOf(FILES).h1, sha256(JSON.stringify(FILES))]);
});

it("takes names from the zip's directory, and nothing that the directory does not list", async () => {
  const zip = zipOf({ good: 'a', gone: 'b' });
  zip.write('evil', zip.indexOf('good'));
  // The count of entries, on this disk and in all.
  for (const at of [14, 12]) zip.writeUInt16LE(1, zip.length - at);
  expect((await (await receive(new Project(), zip)).unpack()).files).toEqual({ good: 'a' });
});

it('holds a file to the size that the directory declares', async () => {
  const zip = streamedZipOf({ a: 'x'.repeat(1000) });
  zip.writeUInt32LE(10, zip.lastIndexOf('PK\x01\x02') + 24);
  await expect((await receive(new Project(), zip)).unpack()).rejects.toThrow('too many bytes');
});

it('writes little of what may be a bomb before the zip is verified', async () => {
  const zip = streamedZipOf({ a: Buffer.alloc(30_000_000) });
  const { archive, scratch } = await receive(new Project(), zip);
  expect([archive.digest, archive.inflated.size]).toEqual([sha256(zip), 0]);
  expect(statSync(`${scratch}/0`).size).toBeLessThan(15_000_000);
});

it('fails as the download does, in the middle of a file', async () => {
  const project = new Project();
  async function* cut(): AsyncGenerator<Buffer> {
    yield streamedZipOf(FILES).subarray(0, 100_000);
    throw new Error('cut off');
  }
  await expect(receiveDownload(cut(), project.directory)).rejects.toThrow('cut off');
});
