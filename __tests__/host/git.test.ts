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
    expect([...(await git.differencesFrom(base)).files]).toEqual([[`${git.topLevel}/b`, 'absent']]);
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
    const { files, edited, renames } = await gitOf(project).differencesFrom('HEAD~1');
    const kinds = { edited: 'file', gone: 'file', 'old é.tf': 'file', 'new é.tf': 'absent', untracked: 'untracked' };
    expect(files).toEqual(new Map(Object.entries(kinds).map(([name, kind]) => [project.path(name), kind])));
    expect([...edited]).toEqual([project.path('edited')]);
    expect([...renames]).toEqual([[project.path('new é.tf'), project.path('old é.tf')]]);
  });

  it('maps the lines of several files between two commits, whatever their names and lines look like', async () => {
    const names = ['*.tf', 'a é.tf', 'tab\t"quote"\u0001.tf'];
    const each = (text: string) => Object.fromEntries(names.map((name) => [name, text]));
    const project = Project.committed({ ...each(lines('a', '-- b', 'c', 'd', 'e')), 'other.tf': lines('1') });
    project.commit({ ...each(lines('new\r@@ -1,9 +1 @@', 'diff --git a b', 'a', 'c', 'D', 'e')), 'other.tf': '' });
    const paths = names.map((name) => project.path(name));
    const maps = await gitOf(project).mapLines(paths, 'HEAD~1', 'HEAD');
    expect(Array.from(maps, ([path, map]) => [path, [1, 2, 3, 4, 5].map(map)])).toEqual(
      paths.map((path) => [path, [3, undefined, 4, undefined, 6]]),
    );
  });

  it("reads former files through git's filters, also beside one whose filter fails", async () => {
    const project = Project.committed({ 'a.tf': lines('a', 'b'), 'b.tf': '', 'c.tf': 'c', 'd.md': 'd', 'e.md': 'e' });
    project.commit({ 'a.tf': null, 'b.tf': 'b', 'c.tf': '', 'd.md': null, 'e.md': null });
    project.write({ '.gitattributes': 'a.tf text eol=crlf\nd.md filter=broken\n' });
    project.git('config', 'filter.broken.smudge', 'false');
    project.git('config', 'filter.broken.required', 'true');
    const git = gitOf(project);
    const differences = await git.differencesFrom('HEAD~1');
    const read = (name: string) => git.formerContent(differences, project.path(name))?.toString();
    expect(['a.tf', 'b.tf', 'c.tf', 'd.md', 'e.md'].map(read)).toEqual(['a\r\nb\r\n', '', 'c', undefined, 'e']);
  });

  it('takes no ref for an option or a refspec', async () => {
    const clone = Project.committed({ a: '1' }).clone();
    const git = gitOf(clone);
    const marker = clone.path('marker');
    expect(await git.fetchCommit(`--upload-pack=touch ${marker}`)).toBeUndefined();
    expect(await git.fetchCommit('main:refs/heads/planted')).toBeUndefined();
    await expect(git.differencesFrom(`--output=${marker}`)).rejects.toThrow(GitError);
    expect(existsSync(marker)).toBe(false);
    expect(clone.git('branch', '--list', 'planted')).toBe('');
  });
});
