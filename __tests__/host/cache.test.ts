import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Cache, defaultCacheDirectory } from '../../src/host/index.js';
import { Project } from '../support/project.js';
import { filesBelow } from '../install/harness.js';

function newCache(mostBytes?: number): Cache {
  return new Cache(new Project().path('../cache'), mostBytes);
}

function fillWith(text: string): (directory: string) => Promise<{ note: string }> {
  return async (directory) => {
    writeFileSync(`${directory}/file`, text);
    return { note: text };
  };
}

function age(path: string, hours: number): void {
  const then = new Date(Date.now() - hours * 3_600_000);
  utimesSync(path, then, then);
}

it.each([
  { name: 'emptied', damage: () => '' },
  { name: 'cut short', damage: (bytes: Buffer) => bytes.subarray(0, -1) },
  { name: 'changed', damage: (bytes: Buffer) => bytes.fill('x', bytes.length - 1) },
])('reads a file that was $name as a miss', ({ damage }) => {
  const cache = newCache();
  cache.write('answers', '../any key', 'content');
  expect(cache.read('answers', '../any key')?.toString()).toBe('content');
  for (const file of filesBelow(`${cache.directory}/answers`)) writeFileSync(file, damage(readFileSync(file)));
  expect(cache.read('answers', '../any key')).toBeUndefined();
});

it.each([
  { name: 'a changed file', damage: (directory: string) => writeFileSync(`${directory}/file`, 'other text') },
  { name: 'a missing file', damage: (directory: string) => rmSync(`${directory}/file`) },
  { name: 'an added file', damage: (directory: string) => writeFileSync(`${directory}/more`, '') },
  { name: 'no manifest', damage: (directory: string) => rmSync(`${directory}/../manifest`) },
  { name: 'no content', damage: (directory: string) => rmSync(directory, { recursive: true }) },
])('fills a folder again when it has $name', async ({ damage }) => {
  const cache = newCache();
  const { directory } = await cache.folder('modules', 'key', fillWith('first'));
  expect(await cache.folder('modules', 'key', fillWith('second'))).toMatchObject({ directory, note: 'first' });
  damage(directory);
  expect(await cache.folder('modules', 'key', fillWith('third'))).toMatchObject({ directory, note: 'third' });
});

it('keeps a folder whose files only have new times, as after a restore', async () => {
  const cache = newCache();
  age(`${(await cache.folder('modules', 'key', fillWith('first'))).directory}/file`, 5);
  expect((await cache.folder('modules', 'key', fillWith('second'))).note).toBe('first');
});

it('gives rivals one folder, and leaves nothing of a failed fill', async () => {
  const cache = newCache();
  await expect(cache.folder('modules', 'key', () => Promise.reject(new Error('cut off')))).rejects.toThrow('cut off');
  const folders = await Promise.all(['a', 'b', 'c'].map((text) => cache.folder('modules', 'key', fillWith(text))));
  expect(new Set(folders.map(({ directory, note }) => directory + note)).size).toBe(1);
  expect(readdirSync(`${cache.directory}/staging`)).toEqual([]);
});

it('evicts what was used longest ago, and what killed runs left, but only after a write', () => {
  const cache = newCache(15_000);
  const keys = ['used again', 'oldest', 'newer'];
  const seen = new Set<string>();
  for (const [index, key] of keys.entries()) {
    cache.write('schemas', key, Buffer.alloc(5000 - 8));
    for (const file of filesBelow(`${cache.directory}/schemas`).filter((each) => !seen.has(each))) {
      seen.add(file);
      age(file, 10 - index);
    }
  }
  mkdirSync(`${cache.directory}/staging/left`);
  for (const name of ['staging/left', 'trimmed']) age(`${cache.directory}/${name}`, 2);
  cache.read('schemas', 'used again');
  expect(existsSync(`${cache.directory}/staging/left`)).toBe(true);
  cache.write('schemas', 'newest', Buffer.alloc(5000 - 8));
  expect([...keys, 'newest'].filter((key) => cache.read('schemas', key))).toEqual(['used again', 'newer', 'newest']);
  expect(readdirSync(`${cache.directory}/staging`)).toEqual([]);
});

it('works without being writable', async () => {
  const cache = new Cache(new Project({ file: '' }).path('file/cache'));
  cache.write('answers', 'key', 'content');
  expect(cache.read('answers', 'key')).toBeUndefined();
  const { directory } = await cache.folder('modules', 'key', fillWith('text'));
  expect(readFileSync(`${directory}/file`, 'utf8')).toBe('text');
  rmSync(`${directory}/..`, { recursive: true });
});

it.runIf(process.platform === 'linux').each([
  [{ HOME: '/home/a' }, '/home/a/.cache/tfwalk'],
  [{ HOME: '/home/a', XDG_CACHE_HOME: '/var/cache', TFWALK_CACHE_DIR: '' }, '/var/cache/tfwalk'],
  [{ XDG_CACHE_HOME: '/var/cache', TFWALK_CACHE_DIR: '/own' }, '/own'],
])('with %j lies in %s', (environment, want) => {
  expect(defaultCacheDirectory(environment)).toBe(want);
});
