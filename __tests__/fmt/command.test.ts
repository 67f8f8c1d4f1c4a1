import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, watch } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Host } from '../../src/host/index.js';
import { findingsOf, Project } from '../support/project.js';

const [CARELESS, NEAT] = ['locals {\na=1\n}\n', 'locals {\n  a = 1\n}\n'];

describe('tfwalk fmt', () => {
  const taken = ['a.tf', 'b é.tfvars', 'c.tftest.hcl', 'd.tfmock.hcl', 'e.tofu'];
  const others = ['.hidden.tf', '.terraform/modules/m/main.tf', 'terragrunt.hcl', 'main.tf.json'];
  const everything = () =>
    new Project({
      ...Object.fromEntries([...taken, ...others, 'sub/main.tf'].map((name) => [name, CARELESS])),
      'neat.tf': NEAT,
    });
  const listed = (...names: string[]) => names.map((name) => `${name}\n`).join('');

  it('rewrites and names the files of one folder, or of all below it', async () => {
    const project = everything();
    expect(await project.cli(['fmt'])).toEqual({ exitCode: 0, stdout: listed(...taken), stderr: '' });
    expect(await project.cli(['fmt', '-recursive'])).toEqual({
      exitCode: 0,
      stdout: listed('sub/main.tf'),
      stderr: '',
    });
    expect(await project.cli(['fmt', '-r', '--check'])).toEqual({ exitCode: 0, stdout: '', stderr: '' });
    expect([...taken, ...others].map((name) => project.read(name))).toEqual([
      ...taken.map(() => NEAT),
      ...others.map(() => CARELESS),
    ]);
  });

  it('changes nothing with --check, and fails', async () => {
    const project = everything();
    expect(await project.cli(['fmt', '-check', 'a.tf', 'sub', 'a.tf'])).toEqual({
      exitCode: 1,
      stdout: listed('a.tf', 'sub/main.tf'),
      stderr: '',
    });
    expect(project.read('a.tf')).toBe(CARELESS);
  });

  it('prints a patch that git can apply', async () => {
    const apart = '# apart\n'.repeat(7);
    const project = new Project({ 'a.tf': `a="\${\nb\n}"\n${apart}${CARELESS}\n${CARELESS}${apart}z=1` });
    const { stdout } = await project.cli(['fmt', '--check', '--diff']);
    expect(stdout.match(/^@@/gm)).toHaveLength(3);
    execFileSync('git', ['apply'], { cwd: project.directory, env: project.environment, input: stdout });
    expect(project.read('a.tf')).toBe(`a = b\n${apart}${NEAT}\n${NEAT}${apart}z = 1`);
  });

  it.each([[[]], [['--check']]])('passes over an encrypted file or a pointer with %j, and names it', async (flags) => {
    const files = {
      'a.tfvars': '{"data":"ENC[AES256_GCM,data:a,iv:a,tag:a,type:str]","sops":{"version":"3.9.0"}}',
      'b.tf': Buffer.from('\0GITCRYPT\0\xff', 'latin1'),
      'c.tfvars': 'version https://git-lfs.github.com/spec/v1\noid sha256:a\nsize 9\n',
    };
    const project = new Project(files);
    expect(await project.cli(['fmt', ...flags])).toEqual({
      exitCode: 0,
      stdout: '',
      stderr: listed(
        'Note: a.tfvars was left alone. It is encrypted by SOPS.',
        'Note: b.tf was left alone. It is encrypted by git-crypt.',
        'Note: c.tfvars was left alone. It is a Git LFS pointer, whose content was not fetched.',
      ),
    });
    for (const [name, content] of Object.entries(files)) {
      expect(readFileSync(project.path(name))).toEqual(Buffer.from(content));
    }
  });

  it('leaves alone what it cannot format or save, says why, and goes on', async () => {
    const latin1 = Buffer.from(`# \xe9\n${CARELESS}`, 'latin1');
    const project = new Project({
      'a.tf': 'a=1\nb=\n',
      'b.tf': CARELESS,
      'c.tf': latin1,
      'e.tf': CARELESS,
      '../out.tf': CARELESS,
    });
    chmodSync(project.path('b.tf'), 0o444);
    project.link('d.tf', '../out.tf');
    const reasons = [
      'a.tf was left alone. It does not parse: Invalid expression, on line 2.',
      'b.tf was left alone. It is read-only.',
      'c.tf was left alone. It is not saved as UTF-8.',
      'd.tf was left alone. It links to a place outside the repository.',
    ];
    expect(await project.cli(['fmt'])).toEqual({
      exitCode: 2,
      stdout: 'e.tf\n',
      stderr: listed(...reasons.map((text) => `error: ${text}`)),
    });
    expect(['a.tf', 'b.tf', 'd.tf'].map((name) => project.read(name))).toEqual(['a=1\nb=\n', CARELESS, CARELESS]);
    expect(readFileSync(project.path('c.tf'))).toEqual(latin1);
  });

  it('names a file that git ignores, and shows none of it', async () => {
    const project = Project.committed({ '.gitignore': '*.tfvars\n' });
    project.write({ 'a.tfvars': 'password="hunter2"\n', 'b.tfvars': 'a = 1\nhunter2 "hunter2" = 1\n' });
    project.link('c.tf', 'a.tfvars');
    expect(await project.cli(['fmt', '--check', '--diff'])).toEqual({
      exitCode: 2,
      stdout: 'a.tfvars\nc.tf\n',
      stderr: listed(
        'Note: The changes to a.tfvars are not shown, since git ignores it.',
        'error: b.tfvars was left alone. It does not parse, on line 2.',
        'Note: The changes to c.tf are not shown, since git ignores it.',
      ),
    });
  });

  it('prints nothing that a runner takes for a command', async () => {
    const project = new Project({
      '::error::a.tf': CARELESS,
      '##[error]b.tf': 'b=',
      'c.tf': 'a = <<X\n  ::add-mask::a\nX\nb="##[error]b"\n',
    });
    for (const args of [['--diff'], ['##[error]'], ['--##[error]'], ['--a\n::error::']]) {
      const { stdout, stderr } = await project.cli(['fmt', '--check', ...args]);
      expect(stdout + stderr).toMatch(/error/);
      expect(stdout + stderr).not.toMatch(/^\s*::|##\[/m);
    }
  });

  it('keeps a file that is saved between its reading and its writing', async () => {
    const project = new Project({ 'a.tf': CARELESS });
    const host = new Host({ environment: project.environment, repositoryDirectory: project.directory });
    project.write({ 'a.tf': '# mine\n' });
    expect(await host.rewrite(project.path('a.tf'), Buffer.from(CARELESS), Buffer.from(NEAT))).toBe('changed');
    expect([readdirSync(project.directory), project.read('a.tf')]).toEqual([['a.tf'], '# mine\n']);
  });

  it.runIf(process.platform !== 'win32').each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)(
    'stops at %s, and leaves each file whole and no draft',
    async (signal) => {
      const names = Array.from({ length: 1000 }, (_, at) => `${at}.tf`).sort();
      const project = new Project(Object.fromEntries(names.map((name) => [name, CARELESS])));
      const child = spawn(process.execPath, [resolve('dist/cli.js'), 'fmt'], {
        cwd: project.directory,
        env: project.environment,
      });
      const watcher = watch(
        project.directory,
        (_, name) => name?.endsWith('.tfwalk') && !child.killed && child.kill(signal),
      );
      const ending = await once(child, 'exit');
      watcher.close();
      expect(ending).toEqual([null, signal]);
      expect(readdirSync(project.directory).sort()).toEqual(names);
      expect(new Set(names.map((name) => project.read(name)))).toEqual(new Set([NEAT, CARELESS]));
    },
  );

  it('keeps links', async () => {
    const project = new Project({ 'shared/a.txt': CARELESS, 'b.tf': CARELESS });
    project.link('a.tf', 'shared/a.txt');
    linkSync(project.path('b.tf'), project.path('shared/b.txt'));
    await project.cli(['fmt']);
    expect([project.read('shared/a.txt'), project.read('shared/b.txt')]).toEqual([NEAT, NEAT]);
    expect(lstatSync(project.path('a.tf')).isSymbolicLink()).toBe(true);
  });

  it.each([
    ['missing.tf', 'There is no file or folder "missing.tf"'],
    ['main.tf.json', 'cannot be formatted'],
  ])('refuses the path %s before it writes anything', async (path, told) => {
    const project = everything();
    expect(await project.cli(['fmt', 'a.tf', path])).toEqual({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringContaining(told),
    });
    expect(project.read('a.tf')).toBe(CARELESS);
  });
});

describe('the format check', () => {
  const checks = ['format'] as const;

  it('gives one finding for each file that the authors keep, and is off by default', async () => {
    const remote = Project.committed({ 'main.tf': CARELESS });
    const project = Project.committed({
      '.gitignore': 'ignored.tf\n',
      'main.tf': `variable "a" {}\nmodule "m" {\nsource="./m"\n}\nmodule "r" {\nsource="git::file://${remote.directory}"\n}\n`,
      'ignored.tf': CARELESS,
      'made.tf': '# Code generated by a tool. DO NOT EDIT.\nlocals {\nb=1\n}\n',
      'm/main.tf': CARELESS,
      'terraform.tfvars': 'a=1\n',
      'tests/a.tftest.hcl': 'run "a" {\ncommand=plan\n}\n',
    });
    expect(findingsOf(await project.validate())).toEqual([]);
    expect(project.brief(findingsOf(await project.validate({ checks })))).toEqual(
      ['m/main.tf:2', 'main.tf:3', 'terraform.tfvars:1', 'tests/a.tftest.hcl:2'].map(
        (place) => `${place} File is not formatted`,
      ),
    );
  });

  it('offers edits of blanks, and one edit for a value that loses its quotes', async () => {
    const project = new Project({ 'main.tf': 'locals {\na =1\n\n  b = "${[\n    1,\n  ]}"\n}\n' });
    const [{ fix } = {}] = findingsOf(await project.validate({ checks }));
    expect(fix?.shape).toBe('separate-edits');
    expect(fix?.edits.map(({ location, text }) => [location.start.line, location.end.line, text])).toEqual([
      [2, 2, '  '],
      [2, 2, ' '],
      [4, 6, '  b = ([\n    1,\n  ])'],
    ]);
  });

  it.each(['\ufefflocals {\r\na="é"\r\nbb="${\r\n1\r\n}"\r\n}', 'locals {\r\na=1\nbb=2\r\n  \nc=3\n }\t'])(
    'has --fix write %j as fmt does',
    async (text) => {
      const [fixed, formatted] = [new Project({ 'main.tf': text }), new Project({ 'main.tf': text })];
      expect(findingsOf(await fixed.validate({ checks, fix: true }))).toEqual([]);
      await formatted.cli(['fmt']);
      expect(fixed.read('main.tf')).toBe(formatted.read('main.tf'));
    },
  );

  it('shows no sensitive value, in a file that the root reads or in one that it does not', async () => {
    const project = new Project({
      'main.tf': 'variable "pw" {\nsensitive=true\ndefault="hunter1"\n}\n',
      'terraform.tfvars': 'pw="hunter2"\n',
      'sample.tfvars': 'pw="hunter3"\n',
    });
    const report = await project.validate({ checks });
    expect(findingsOf(report).map(({ code }) => code)).toEqual(['format', 'format', 'format']);
    expect(JSON.stringify(report)).not.toContain('hunter');
    expect(project.brief(findingsOf(await project.validate({ checks, fix: true })))).toEqual([
      'sample.tfvars:1 File is not formatted',
    ]);
    expect(project.read('terraform.tfvars')).toBe('pw = "hunter2"\n');
  });
});
