import { pathToFileURL } from 'node:url';
import { Project, type Files } from './project.js';

export interface PullRequestCommits {
  /** The tip of the base branch before it moved, which is what the payload holds. */
  readonly base: string;
  readonly head: string;
  readonly merge: string;
}

export interface DiffEntry {
  readonly filename: string;
  readonly previous_filename?: string;
  readonly status: string;
  readonly patch: string;
}

const STATUSES: Record<string, string> = { A: 'added', D: 'removed', M: 'modified', R: 'renamed' };

/** The git repository behind the loopback GitHub, with at most one pull request. Between calls, main is checked out. */
export class Origin extends Project {
  pullRequest: PullRequestCommits | undefined;

  constructor(files: Files) {
    super();
    this.git('init', '--quiet');
    this.git('config', 'uploadpack.allowAnySHA1InWant', 'true');
    this.git('config', 'core.quotePath', 'false');
    this.commit(files);
  }

  get tip(): string {
    return this.git('rev-parse', 'main');
  }

  /** Opens the pull request or pushes to it, lets main move by `meanwhile`, and makes GitHub's test merge. */
  propose(files: Files, meanwhile?: Files): PullRequestCommits {
    const base = this.tip;
    this.git('switch', '--quiet', ...(this.pullRequest ? [] : ['--create']), 'topic');
    const head = this.commit(files);
    this.git('switch', '--quiet', 'main');
    if (meanwhile) this.commit(meanwhile);
    this.git('switch', '--quiet', '--detach');
    this.git('merge', '--quiet', '--no-ff', '--no-edit', head);
    const merge = this.git('rev-parse', 'HEAD');
    this.git('update-ref', 'refs/pull/1/merge', merge);
    this.git('switch', '--quiet', 'main');
    return (this.pullRequest = { base, head, merge });
  }

  /** What actions/checkout leaves by default: one commit, and no branch. */
  checkOut(commit: string, directory: string): void {
    this.git('init', '--quiet', directory);
    this.git('-C', directory, 'remote', 'add', 'origin', pathToFileURL(this.directory).href);
    this.git('-C', directory, 'fetch', '--quiet', '--depth=1', 'origin', commit);
    this.git('-C', directory, 'switch', '--quiet', '--detach', commit);
  }

  pullRequestFiles(): DiffEntry[] {
    const diff = (...args: string[]): string => this.git('diff', '-M', 'main...topic', ...args);
    const lines = diff('--name-status').split('\n').filter(Boolean);
    return lines.map((line) => {
      const [letter = '', ...paths] = line.split('\t');
      return {
        filename: paths.at(-1) ?? '',
        ...(paths.length > 1 && { previous_filename: paths[0] }),
        status: STATUSES[letter.charAt(0)] ?? 'changed',
        patch: /^@@.*/ms.exec(diff('--', ...paths))?.[0] ?? '',
      };
    });
  }
}
