import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import type { Options } from '../../src/options/index.js';
import { findingsOf, Project } from '../support/project.js';

const ERROR = 'locals { a = var.gone }\n';
const WARNING =
  'resource "terraform_data" "a" {}\nresource "terraform_data" "b" { depends_on = ["terraform_data.a"] }\n';
const UNAVAILABLE = 'resource "nowhere_thing" "a" {}\n';

async function codeOf(main: string): Promise<string> {
  return findingsOf(await new Project({ 'main.tf': main }).validate())[0]?.code ?? 'none';
}

describe('findings', () => {
  it('include a broken lock file, even in a root that needs no provider', async () => {
    const project = new Project({ 'main.tf': 'locals { a = 1 }\n', '.terraform.lock.hcl': 'provider "x" {\n' });
    expect(project.brief(findingsOf(await project.validate()))).toEqual([
      '.terraform.lock.hcl:1 Unclosed configuration block',
    ]);
  });

  it('come in the order of the files, with their lines and their block', async () => {
    const project = new Project({
      'b.tf': 'output "o" {\r\n  description = <<EOT\r\n}\r\nEOT\r\n  value = ["é🌍", var.second]\r\n}\r\n',
      'a.tf': 'locals { a = var.first }',
    });
    const [first, second] = findingsOf(await project.validate());
    expect(first?.snippet).toMatchObject({ context: 'locals', code: 'locals { a = var.first }', startLine: 1 });
    expect(second?.location.start).toMatchObject({ line: 5, column: 18 });
    const { context, code = '', highlightStart, highlightEnd } = second?.snippet ?? {};
    expect([context, code, code.slice(highlightStart, highlightEnd)]).toEqual([
      'output "o"',
      '  value = ["é🌍", var.second]',
      'var.second',
    ]);
  });

  it('count once when several calls and roots reach them', async () => {
    const calls = 'module "x" { source = "../m" }\nmodule "y" { source = "../m" }\n';
    const report = await new Project({ 'a/main.tf': calls, 'b/main.tf': calls, 'm/main.tf': ERROR }).validate({
      recursive: true,
    });
    expect(report.roots.map(({ findings }) => findings.length)).toEqual([1, 1, 0]);
    expect(report.errorCount).toBe(1);
  });

  it('keep their fingerprints when lines move, and copies have their own', async () => {
    const main = 'locals {\n  a = var.gone\n  b = var.gone\n}\nvariable "v" {}\nvariable "v" {}\n';
    const fingerprints = async (text: string): Promise<string[]> =>
      findingsOf(await new Project({ 'main.tf': text }).validate()).map(({ fingerprint }) => fingerprint);
    const before = await fingerprints(main);
    expect(new Set(before).size).toBe(3);
    expect(await fingerprints(`# moved\n\n${main}`)).toEqual(before);
  });

  it('inside a downloaded module go to the block that brought it in', async () => {
    const upstream = Project.committed({
      'main.tf': 'module "inner" { source = "./inner" }',
      'inner/x.tf': `\n\n${ERROR}`,
    });
    const project = new Project({ 'main.tf': `\nmodule "m" {\n  source = "git::file://${upstream.directory}"\n}\n` });
    const findings = findingsOf(await project.validate());
    expect(project.brief(findings)).toEqual(['main.tf:2 Reference to undeclared input variable']);
    expect(findings[0]?.detail).toContain('at inner/x.tf:3');
    expect(JSON.stringify(findings)).not.toContain(project.environment.TFWALK_CACHE_DIR);
  });

  it('of deprecations inside a downloaded module are summed up once on its block', async () => {
    const upstream = Project.committed({
      'main.tf': 'module "inner" {\n  source = "./inner"\n  a = 1\n  b = 2\n}\n',
      'inner/x.tf': 'variable "a" { deprecated = "Use c." }\nvariable "b" { deprecated = "Use d." }\n',
    });
    const project = new Project({ 'main.tf': `\nmodule "m" {\n  source = "git::file://${upstream.directory}"\n}\n` });
    const findings = findingsOf(await project.validate());
    expect(project.brief(findings)).toEqual(['main.tf:2 Deprecated features in a downloaded module']);
    expect(findings[0]?.detail.split('\n').slice(1)).toEqual([
      '- main.tf:3: Variable "a" is deprecated. Use c.',
      '- main.tf:4: Variable "b" is deprecated. Use d.',
    ]);
  });

  it('do not wait for a pipe that is named like a configuration file', async () => {
    const project = new Project({ 'main.tf': '' });
    execFileSync('mkfifo', [project.path('pipe.tf')]);
    expect((await project.validate()).failureReason).toBeDefined();
  });
});

describe('a sensitive value', () => {
  const SECRET = 'hunter2-hunter2';
  const variable = (rest: string): string => `variable "pw" {\n  sensitive = true\n${rest}\n}\n`;

  it.each<{ name: string; files: Record<string, string>; options?: Options }>([
    { name: 'a default', files: { 'main.tf': variable(`  type = number\n  default = "${SECRET}"`) } },
    {
      name: 'a variable file',
      files: { 'main.tf': variable('  type = number'), 'terraform.tfvars': `pw = "${SECRET}"\n` },
    },
    {
      name: 'a heredoc',
      files: { 'main.tf': variable('  type = number'), 'terraform.tfvars': `pw = <<EOT\n${SECRET}\nEOT\n` },
    },
    {
      name: 'a line that it shares with a mistake',
      files: {
        'main.tf': `${variable('')}variable "n" { type = number }`,
        'terraform.tfvars.json': `{"pw": "${SECRET}", "n": "many"}`,
      },
    },
    {
      name: 'a flag',
      files: { 'main.tf': variable('  type = list(string)') },
      options: { variables: [`pw=["${SECRET}"`] },
    },
    {
      name: "a function's argument",
      files: { 'main.tf': `${variable('')}locals { a = tonumber(var.pw) }` },
      options: { variables: [`pw=${SECRET}`] },
    },
  ])('in $name is in no part of the report', async ({ files, options }) => {
    const report = await new Project(files).validate(options);
    expect(report.errorCount).toBeGreaterThan(0);
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });

  it.each([
    { name: 'a misspelt name', tfvars: `pww = "${SECRET}"\n`, shown: 'pww = (sensitive)' },
    { name: 'a line that does not parse', tfvars: `pw = "${SECRET}" x\n`, shown: 'pw = (sensitive)' },
  ])('is blanked under $name', async ({ tfvars, shown }) => {
    const report = await new Project({ 'main.tf': variable(''), 'terraform.tfvars': tfvars }).validate();
    expect(findingsOf(report).map(({ snippet }) => snippet.code)).toEqual([shown]);
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });

  it.each(['git::https://ci:hunter2@127.0.0.1/m.git', 'git::ssh://git@127.0.0.1/m.git?ref=v1&sshkey=hunter2'])(
    'is blanked in the source %s',
    async (source) => {
      const report = await new Project({ 'main.tf': `module "m" { source = "${source}" }` }).validate({
        offline: true,
      });
      expect(findingsOf(report)[0]?.snippet.code).toBe(
        `module "m" { source = "${source.replace(/(ci:)?hunter2/, '(sensitive)')}" }`,
      );
      expect(JSON.stringify(report)).not.toContain('hunter2');
    },
  );

  it('leaves the highlight on the right text', async () => {
    const project = new Project({
      'main.tf': `${variable('')}variable "n" { type = number }`,
      'terraform.tfvars.json': `{"pw": "${SECRET}", "n": "many"}`,
    });
    const { code = '', highlightStart, highlightEnd } = findingsOf(await project.validate())[0]?.snippet ?? {};
    expect([code, code.slice(highlightStart, highlightEnd)]).toEqual(['{"pw": (sensitive), "n": "many"}', '"many"']);
  });
});

describe('ignoring', () => {
  it.each([
    { above: '# tfwalk:ignore CODE', ignored: true },
    { above: '  // tfwalk:ignore other, CODE -- until the move is done', ignored: true },
    { above: '# tfwalk:ignore CODE\r\n# The reason.\r', ignored: true },
    { above: '# tfwalk:ignore CODE\n', ignored: false },
    { above: '# tfwalk:ignore CODE-other', ignored: false },
    { above: '# tfwalk:ignore', ignored: false },
  ])('by the comment $above: $ignored', async ({ above, ignored }) => {
    const main = `${above.replace('CODE', await codeOf(ERROR))}\n${ERROR}`;
    expect((await new Project({ 'main.tf': main }).validate()).errorCount).toBe(ignored ? 0 : 1);
  });

  it('by code drops only that code', async () => {
    const report = await new Project({ 'main.tf': ERROR + WARNING }).validate({ ignore: [await codeOf(ERROR)] });
    expect(report).toMatchObject({ errorCount: 0, warningCount: 1, failureReason: undefined });
  });
});

describe('the verdict', () => {
  it('is incomplete when one root throws, and the others go on', async () => {
    const project = new Project({ 'a/main.tf': '', 'b/main.tf': WARNING });
    const faults = [new TypeError('not a function')];
    const get = (): string => {
      if (faults.length > 0) throw faults.pop();
      return '';
    };
    Object.defineProperty(project.environment, 'TF_VAR_faulty', { get, enumerable: true });
    const report = await project.validate({ paths: ['a', 'b'], ignore: ['internal-error'] });
    expect(report.roots.map(({ findings }) => findings)).toMatchObject([
      [{ summary: 'Internal error', detail: expect.stringContaining('not a function') }],
      [{ severity: 'warning' }],
    ]);
    expect(report.failureReason).toBe('incomplete');
  });

  it.each<{ main: string; options: Options; want: string | undefined }>([
    { main: '', options: {}, want: undefined },
    { main: ERROR, options: {}, want: 'validate-failed' },
    { main: ERROR, options: { failOn: 'never' }, want: undefined },
    { main: WARNING, options: {}, want: undefined },
    { main: WARNING, options: { failOn: 'warning' }, want: 'validate-failed' },
    { main: UNAVAILABLE, options: {}, want: 'incomplete' },
    { main: UNAVAILABLE, options: { ignore: ['provider-unavailable'], failOn: 'never' }, want: 'incomplete' },
    { main: UNAVAILABLE, options: { offline: true }, want: undefined },
    { main: UNAVAILABLE + ERROR, options: {}, want: 'validate-failed' },
    { main: 'module "m" { source = "git::file:///nowhere/at/all" }', options: {}, want: 'incomplete' },
  ])('is $want for $main with $options', async ({ main, options, want }) => {
    expect((await new Project({ 'main.tf': main }).validate(options)).failureReason).toBe(want);
  });
});
