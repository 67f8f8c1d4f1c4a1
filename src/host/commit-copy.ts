import { existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { onExit } from 'signal-exit';
import { destinationOf } from './disk.js';
import { absolutePath, attempt, isWithin } from './files.js';
import type { Git } from './git.js';
import { parentOf, relativePath } from './paths.js';

/** Calls `use` with a temporary copy of a commit's files, which is removed however the run ends. */
export async function withCommitCopy<Result>(
  git: Git,
  commit: string,
  use: (directory: string) => Promise<Result>,
): Promise<Result> {
  const scratch = destinationOf(mkdtempSync(absolutePath(tmpdir(), 'tfwalk-base-')));
  const exporting = new AbortController();
  const remove = (): void => {
    exporting.abort();
    // git may be writing its last file.
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  };
  const release = onExit(remove);
  try {
    const directory = `${scratch}/tree`;
    await git.exportCommit(commit, directory, `${scratch}/index`, exporting.signal);
    for (const path of await unversionedPaths(git, commit)) linkToCheckout(path, git.topLevel, directory);
    return await use(directory);
  } finally {
    remove();
    release();
  }
}

/** What the commit does not hold, and yet had as the checkout has it: ignored files, and submodules that did not move. */
async function unversionedPaths(git: Git, commit: string): Promise<string[]> {
  const [before, now] = await Promise.all([git.submodules(commit), git.submodules('HEAD')]);
  const unmoved = [...before].filter(([path, id]) => now.get(path) === id).map(([path]) => path);
  return [...unmoved, ...[...git.untracked('ignored')].map((path) => relativePath(git.topLevel, path))];
}

function linkToCheckout(path: string, checkout: string, tree: string): void {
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
