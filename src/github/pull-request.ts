import { PAGE_SIZE, type GitHubClient } from './client.js';
import type { PullRequest } from './context.js';

export interface PullRequestFile {
  readonly path: string;
  /** The old name of a renamed file. */
  readonly previousPath: string | undefined;
  readonly isRemoved: boolean;
  /** Absent for a binary file or a large change. */
  readonly patch: string | undefined;
}

/** A line of the head commit that the diff shows, and so one that a review can comment on. */
export interface DiffLine {
  readonly text: string;
  readonly hunk: number;
}

/** GitHub lists no more, and does not say when there are more. */
const MOST_LISTED_FILES = 3000;

export async function listPullRequestFiles(
  client: GitHubClient,
  { number, changedFileCount = 0 }: PullRequest,
): Promise<{ files: PullRequestFile[]; isComplete: boolean }> {
  const entries = await client.send((octokit, repository) =>
    octokit.paginate(octokit.rest.pulls.listFiles, { ...repository, pull_number: number, per_page: PAGE_SIZE }),
  );
  const files = entries.map((entry) => ({
    path: entry.filename,
    previousPath: entry.previous_filename,
    isRemoved: entry.status === 'removed',
    patch: entry.patch,
  }));
  return { files, isComplete: files.length >= changedFileCount && files.length < MOST_LISTED_FILES };
}

/** Where two commits' histories meet, which a shallow clone cannot tell. */
export async function findMergeBase(client: GitHubClient, base: string, head: string): Promise<string> {
  const { data } = await client.send(({ rest }, repository) =>
    rest.repos.compareCommitsWithBasehead({ ...repository, basehead: `${base}...${head}`, per_page: 1 }),
  );
  return data.merge_base_commit.sha;
}

/** The added and context lines of a patch, by their number in the head commit. */
export function diffLinesOf(patch: string): Map<number, DiffLine> {
  const lines = new Map<number, DiffLine>();
  let hunk = 0;
  let number = 0;
  for (const line of patch.split(/\r?\n/)) {
    const header = /^@@ -\S+ \+(\d+)/.exec(line);
    if (header) [hunk, number] = [hunk + 1, Number(header[1])];
    else if (/^[ +]/.test(line)) lines.set(number++, { text: line.slice(1).replace(/\r$/, ''), hunk });
  }
  return lines;
}
