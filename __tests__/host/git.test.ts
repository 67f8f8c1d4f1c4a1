import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { GitError, Host, type Git } from '../../src/host/index.js';
import { Project } from '../support/project.js';

function hostOf({ environment, directory }: Project): Host {
  return new Host({ environment, repositoryDirectory: directory });
}

function gitOf(project: Project, folder = '.'): Git {
  const git = hostOf(project).gitAt(project.path(folder));
  if (git === undefined) throw new Error('not a repository');
  return git;
}

const lines = (...items: string[]): string => `${items.join('\n')}\n`;

describe('Git', () => {
  it('finds the top level from a folder below it, and none outside a repository', () => {
    const project = Project.committed({ 'a/b/main.tf': '' });
    expect(gitOf(project, 'a/b').topLevel).toBe(project.directory);
    expect(hostOf(project).gitAt(project.outside)).toBeUndefined();
  });

  it('reads the parents of a merge in a shallow clone, and fetches one', async () => {
    const origin = Project.committed({ a: '1' });
    origin.git('checkout', '-b', 'topic');
    const head = origin.commit({ b: '2' });
    origin.git('checkout', 'main');
    const base = origin.commit({ c: '3' });
    origin.git('merge', 'topic', '--no-edit');
    const git = gitOf(origin.clone('--depth=1'));
    expect(await git.parents('HEAD')).toEqual([base, head]);
    expect(await git.resolve(base)).toBeUndefined();
    expect(await git.fetchCommit(base)).toBe(base);
    expect(await git.changedFiles(base, 'HEAD')).toEqual([{ status: 'added', path: 'b' }]);
  });

  it('fetches into a full clone without making it shallow', async () => {
    const origin = Project.committed({ a: '1' });
    const clone = origin.clone();
    origin.commit({ a: '2' });
    const newest = origin.commit({ a: '3' });
    expect(await gitOf(clone).fetchCommit(newest)).toBe(newest);
    expect(clone.git('rev-parse', '--is-shallow-repository')).toBe('false');
  });

  it('lists renames, deletions, edits and new files, committed or not', async () => {
    const project = Project.committed({
      'old é.tf': lines('a', 'b', 'c'),
      gone: 'x',
      edited: '1',
      '.gitignore': '*.log',
    });
    project.commit({ 'old é.tf': null, 'new é.tf': lines('a', 'b', 'c'), gone: null });
    project.write({ edited: '2', untracked: '', 'debug.log': '' });
    expect(await gitOf(project).changedFiles('HEAD~1')).toEqual([
      { status: 'modified', path: 'edited' },
      { status: 'removed', path: 'gone' },
      { status: 'renamed', path: 'new é.tf', previousPath: 'old é.tf' },
      { status: 'added', path: 'untracked' },
    ]);
  });

  it('maps lines between two commits', async () => {
    const project = Project.committed({ '*.tf': lines('a', 'b', 'c', 'd', 'e'), 'other.tf': lines('1') });
    project.commit({ '*.tf': lines('new', 'new', 'a', 'c', 'D', 'e'), 'other.tf': lines('0', '1') });
    const map = await gitOf(project).mapLines('*.tf', 'HEAD~1', 'HEAD');
    expect([1, 2, 3, 4, 5].map(map)).toEqual([3, undefined, 4, undefined, 6]);
  });

  it('takes no ref for an option or a refspec', async () => {
    const clone = Project.committed({ a: '1' }).clone();
    const git = gitOf(clone);
    const marker = clone.path('marker');
    expect(await git.fetchCommit(`--upload-pack=touch ${marker}`)).toBeUndefined();
    expect(await git.fetchCommit('main:refs/heads/planted')).toBeUndefined();
    await expect(git.changedFiles(`--output=${marker}`)).rejects.toThrow(GitError);
    expect(existsSync(marker)).toBe(false);
    expect(clone.git('branch', '--list', 'planted')).toBe('');
  });
});
