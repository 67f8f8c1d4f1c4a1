import { basename, relative } from 'node:path';
import { selectRoots } from '../../src/commands/selection.js';
import { discoverWhatIsThere } from '../../src/deployments/index.js';
import { isWithin, ReadLog } from '../../src/host/index.js';
import { startRun, type Options } from '../../src/options/index.js';
import { withSession } from '../../src/session/index.js';

/** Checks each root, and gives the files in its log whose change would not select it. */
export async function missedReads(options: Options): Promise<{ missed: string[]; readCount: number }> {
  const discovery = await discoverWhatIsThere(startRun({ recursive: true, offline: true, ...options }));
  const { repositoryDirectory, cacheDirectory } = discovery.settings;
  const readers = new Map<string, string[]>();
  await withSession(discovery, async (session) => {
    for (const root of discovery.roots) {
      const log = new ReadLog();
      await (await session.examiner()).examine(root, discovery.host.notingIn(log));
      // A file that was looked for counts like one that was read. git holds no folder but by its files.
      const logs = new Set([log]);
      for (const { parts } of logs) for (const part of parts.values()) logs.add(part);
      const files = [...logs]
        .flatMap(({ entries }) => entries)
        .filter(([kind, , outcome]) => kind === 'inspect' && !outcome.startsWith('directory'));
      for (const [, path] of files) readers.set(path, [...(readers.get(path) ?? []), root.name]);
    }
  });
  const missed: string[] = [];
  for (const [path, roots] of readers) {
    if (!isWithin(repositoryDirectory, path) || isWithin(cacheDirectory, path) || basename(path) === '.git') continue;
    const selected = (await selectRoots(discovery, [path], [])).roots.map(({ name }) => name);
    for (const root of roots.filter((name) => !selected.includes(name))) {
      missed.push(`${root} reads ${relative(repositoryDirectory, path)}`);
    }
  }
  return { missed, readCount: readers.size };
}
