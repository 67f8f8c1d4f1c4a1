import { spawn } from 'node:child_process';
import { chmodSync, chownSync, lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Host, type FileSystem } from '../../src/host/index.js';
import { findingsOf, Project } from '../support/project.js';

const PATHS = ['a', 'a/x', 'a/y', 'b', 'b/x', 'b/x/deep', 'c', 'é d'];
const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const BROKEN = 'output "o" { value = local.nope }\n';

const path = fc.constantFrom(...PATHS);
const edit = fc.oneof(
  fc.record({ path, text: fc.constantFrom('one\n', 'two\n') }),
  fc.record({ path, target: fc.constantFrom('a', 'b', 'x', '../a', '../c', 'b/x') }),
  fc.record({ path }),
);

function apply(project: Project, change: { path: string; text?: string; target?: string }): void {
  const steps = change.path.split('/');
  for (let length = 1; length <= steps.length; length++) {
    const step = project.path(steps.slice(0, length).join('/'));
    const isInTheWay = length === steps.length || !lstatSync(step, { throwIfNoEntry: false })?.isDirectory();
    if (isInTheWay) rmSync(step, { recursive: true, force: true });
    if (length < steps.length) mkdirSync(step, { recursive: true });
  }
  if (change.text !== undefined) project.write({ [change.path]: change.text });
  if (change.target !== undefined) project.link(change.path, change.target);
}

/** What reading each path gives. git keeps no empty folder, so a folder counts by the files in it. */
function contents(files: FileSystem, top: string): unknown {
  return ['.', ...PATHS, 'c/x', 'a/x/x', 'c/x/deep'].map((name) => {
    const content = files.read(join(top, name));
    const entries = files.list(join(top, name));
    const names = typeof entries === 'string' ? [] : entries.filter(({ kind }) => kind === 'file');
    return [name, typeof content === 'string' ? undefined : Buffer.from(content).toString(), names];
  });
}

function hostOf({ environment, directory }: Project): Host {
  return new Host({ environment, repositoryDirectory: directory });
}

describe('the view of a commit', () => {
  it('reads as a checkout of that commit does, whatever files, folders and links have become since', async () => {
    const edits = fc.array(edit, { minLength: 2, maxLength: 6 });
    const property = fc.asyncProperty(edits, edits, fc.boolean(), async (before, after, isCommitted) => {
      const project = Project.committed({});
      for (const change of before) apply(project, change);
      const base = project.commit();
      const checkout = project.clone();
      for (const change of after) apply(project, change);
      if (isCommitted) project.commit();
      const host = hostOf(project);
      const view = host.asOf(await host.gitAt(project.directory)!.differencesFrom(base));
      expect(contents(view.filesIn(project.directory), project.directory)).toEqual(
        contents(hostOf(checkout).filesIn(checkout.directory), checkout.directory),
      );
    });
    await fc.assert(property, { seed: 11, numRuns: 40 });
  });

  it('has another repository that is checked out inside this one, as it is now', async () => {
    const call = 'module "m" {\n  source = "../other"\n}\n';
    const project = Project.committed({ 'app/main.tf': call });
    project.write({ 'other/main.tf': 'resource "terraform_data" "a" {}\n', 'app/main.tf': `${call}# A note.\n` });
    project.git('init', '--quiet', 'other');
    const { roots } = await project.validate({ paths: ['app'], compare: 'HEAD' });
    expect(roots.map(({ changes, unchecked }) => ({ changes, unchecked }))).toEqual([{ changes: [], unchecked: [] }]);
  });

  it('leaves nothing behind when a run with a baseline is interrupted', async () => {
    const project = Project.committed({ 'main.tf': BROKEN });
    const scratch = join(project.outside, 'scratch');
    mkdirSync(scratch);
    // This git interrupts tfwalk as soon as it is asked for the content of the base.
    const git = project.git('--exec-path');
    const script = `#!/bin/sh\ncase "$*" in *cat-file*|*checkout-index*) kill -INT $PPID;; esac\nexec ${git}/git "$@"\n`;
    project.write({ 'main.tf': `\n${BROKEN}`, '../bin/git': script });
    chmodSync(join(project.outside, 'bin/git'), 0o755);
    const env = {
      ...project.environment,
      TMPDIR: scratch,
      PATH: `${project.outside}/bin:${dirname(process.execPath)}`,
    };
    const child = spawn(process.execPath, [CLI, 'validate', '--baseline', 'HEAD'], { cwd: project.directory, env });
    const signal = await new Promise((resolve) => child.once('exit', (_, received) => resolve(received)));
    expect([signal, readdirSync(scratch)]).toEqual(['SIGINT', []]);
  });
});

describe.runIf(process.getuid?.() === 0)('a checkout that another user owns', () => {
  function foreignProject(): Project {
    const project = Project.committed({ 'main.tf': BROKEN });
    chownSync(project.directory, 4242, 4242);
    return project;
  }

  it('has its baseline when the folder is trusted', async () => {
    const project = foreignProject();
    const report = await project.validate({ baseline: 'HEAD', trustedDirectory: project.directory });
    expect([report.notes, findingsOf(report).map(({ inBaseline }) => inBaseline)]).toEqual([[], [true]]);
  });

  it("gives git's reason when it is not", async () => {
    const { notes } = await foreignProject().validate({ baseline: 'HEAD' });
    expect(notes).toEqual([expect.stringContaining('dubious ownership')]);
  });
});
