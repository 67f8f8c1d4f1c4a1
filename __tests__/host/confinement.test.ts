import { execFileSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/diagnostics/index.js';
import { diskIn } from '../support/host.js';
import { findingsOf, Project } from '../support/project.js';

const SECRET = 'the-text-of-a-file-outside';

function projectBesideSecret(): Project {
  const project = Project.committed({ 'note.txt': 'inside' });
  project.write({ '../secret.txt': SECRET, '../project-twin/secret.txt': SECRET, '../elsewhere/main.tf': SECRET });
  project.link('to-secret', '../secret.txt');
  project.link('to-parent', '..');
  project.link('to-nothing', '../nothing');
  project.link('to-git', '.git');
  project.link('to-note', 'note.txt');
  project.link('loop', 'loop');
  return project;
}

describe('the confined disk', () => {
  it.each([
    ['../secret.txt', 'outside'],
    ['../project-twin/secret.txt', 'outside'],
    ['../nothing', 'outside'],
    ['to-secret', 'outside'],
    ['to-parent/secret.txt', 'outside'],
    ['to-nothing', 'outside'],
    ['.git/config', 'outside'],
    ['.GIT/config', 'outside'],
    ['to-git/config', 'outside'],
    ['loop', 'missing'],
    ['loop/below', 'missing'],
    ['nothing', 'missing'],
    ['nul\0byte', 'missing'],
    ['.', 'directory'],
    ['to-note', Buffer.from('inside')],
    ['to-parent/project/note.txt', Buffer.from('inside')],
  ])('reads %j as %s', (name, want) => {
    const project = projectBesideSecret();
    expect(diskIn(project.directory).read(`${project.directory}/${name}`)).toEqual(want);
  });

  it('opens neither a pipe nor a file past the limit', () => {
    const project = new Project({ huge: '' });
    execFileSync('mkfifo', [project.path('pipe')]);
    truncateSync(project.path('huge'), LIMITS.fileSize.most + 1);
    const files = diskIn(project.directory);
    expect([files.read(project.path('pipe')), files.read(project.path('huge'))]).toEqual(['denied', 'too-large']);
  });
});

describe('a configuration that reaches outside the repository', () => {
  it.each([
    ['a file function', 'output "o" { value = tonumber(file("../secret.txt")) }'],
    ['a file function through a link', 'output "o" { value = tonumber(file("to-secret")) }'],
    ['a file in .git', 'output "o" { value = tonumber(file(".git/config")) }'],
    ['a module source', 'module "m" { source = "../elsewhere" }'],
    ['a module source through a link', 'module "m" { source = "./to-parent/elsewhere" }'],
  ])('has %s listed as unchecked', async (_, main) => {
    const project = projectBesideSecret();
    project.write({ 'main.tf': main });
    const report = await project.validate();
    expect(report.roots[0]?.unchecked).toMatchObject([{ failed: false, location: { start: { line: 1 } } }]);
    expect(report.failureReason).toBeUndefined();
    expect(JSON.stringify(report)).not.toContain(SECRET);
  });

  it.each(['linked.tf', 'terraform.tfvars', 'prod.tfvars'])('has a link named %s listed as unchecked', async (name) => {
    const project = projectBesideSecret();
    project.write({ 'main.tf': '', 'dev.tfvars': '' });
    project.link(name, '../secret.txt');
    const report = await project.validate({ varFiles: ['{dev,prod}.tfvars'] });
    expect(report.roots[0]?.unchecked.map(({ what }) => what)).toEqual([expect.stringContaining(name)]);
    expect(JSON.stringify(report)).not.toContain(SECRET);
  });

  it('is refused as a root when the path is a link', async () => {
    await expect(projectBesideSecret().validate({ paths: ['to-parent/elsewhere'] })).rejects.toThrow('leads outside');
  });
});

describe('what the user names outside the repository', () => {
  it('is checked, and confined to itself', async () => {
    const project = projectBesideSecret();
    project.write({
      '../elsewhere/own.txt': 'text',
      '../elsewhere/main.tf': 'locals {\n  a = tonumber(file("own.txt"))\n  b = file("../project/note.txt")\n}\n',
    });
    const report = await project.validate({ paths: ['../elsewhere'] });
    expect(project.brief(findingsOf(report))).toEqual(['../elsewhere/main.tf:2 Invalid function argument']);
    expect(report.roots[0]?.unchecked).toMatchObject([{ location: { start: { line: 3 } } }]);
  });

  it('is read as a variable file', async () => {
    const project = Project.committed({ 'main.tf': 'variable "n" { type = number }' });
    project.write({ '../prod.tfvars': 'n = "many"' });
    const report = await project.validate({ varFiles: ['../prod.tfvars'] });
    expect(project.brief(findingsOf(report))).toEqual(['../prod.tfvars:1 Invalid value for input variable']);
  });
});
