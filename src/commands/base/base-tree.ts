import { existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { absolutePath, isWithin, attempt, destinationOf, parentOf, type Git } from '../../host/index.js';

/** Calls `use` with a temporary copy of a commit's files. */
export async function withBaseTree<Result>(
  git: Git,
  commit: string,
  use: (directory: string) => Promise<Result>,
): Promise<Result> {
  const scratch = destinationOf(mkdtempSync(absolutePath(tmpdir(), 'tfwalk-base-')));
  try {
    const directory = `${scratch}/tree`;
    await git.exportCommit(commit, directory, `${scratch}/index`);
    for (const path of await unversionedPaths(git, commit)) borrow(path, git.topLevel, directory);
    return await use(directory);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** What the commit does not hold, and yet had as the checkout has it: ignored files, and submodules that did not move. */
async function unversionedPaths(git: Git, commit: string): Promise<string[]> {
  const [before, now, ignored] = await Promise.all([
    git.submodules(commit),
    git.submodules('HEAD'),
    git.ignoredPaths(),
  ]);
  return [...[...before].filter(([path, id]) => now.get(path) === id).map(([path]) => path), ...ignored];
}

function borrow(path: string, checkout: string, tree: string): void {
  const link = `${tree}/${path}`;
  const folder = destinationOf(parentOf(link));
  // The commit may have a link where the checkout has a folder, and nothing may be written through it.
  if (!isWithin(tree, folder) || !existsSync(folder)) return;
  rmSync(link, { recursive: true, force: true });
  // Windows may refuse to link a file. The base then only has fewer findings, which hides nothing.
  attempt(() => {
    symlinkSync(`${checkout}/${path}`, link, 'junction');
  });
}
