import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/diagnostics/index.js';
import { Project, type Files } from '../support/project.js';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

interface Line {
  diagnostics: { severity: string; code: string; detail: string }[];
}

/** Runs the bundle under a 1 GB heap, and gives each distinct finding as `severity code: detail`. */
function check(project: Project, ...args: string[]): { exitCode: number | null; findings: string[] } {
  const command = ['--max-old-space-size=1024', CLI, 'validate', '--format', 'json', ...args];
  const options = { cwd: project.directory, env: project.environment, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, command, options);
  expect(stderr).toBe('');
  const roots = stdout.split('\n').flatMap((line) => (line ? [JSON.parse(line) as Line] : []));
  const findings = roots.flatMap(({ diagnostics }) => diagnostics.map((d) => `${d.severity} ${d.code}: ${d.detail}`));
  return { exitCode: status, findings: [...new Set(findings)] };
}

function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');
}

/** Locals from `a0` on, each made of the one before. */
function chain(count: number, first: string, next: (previous: string) => string): Files {
  return { 'main.tf': `locals {\na0 = ${first}\n${lines(count, (at) => `a${at + 1} = ${next(`local.a${at}`)}`)}}\n` };
}

function local(expression: string): Files {
  return { 'main.tf': `locals {\n  a = ${expression}\n}\n` };
}

/** Each level calls the next `calls` times, and the last one holds `last`. */
function moduleLevels(depth: number, calls: number, last = ''): Files {
  const level = (at: number): [string, string] => [
    at === 0 ? 'main.tf' : `m${at}/main.tf`,
    at === depth ? last : lines(calls, (call) => `module "c${call}" { source = "${at ? '..' : '.'}/m${at + 1}" }`),
  ];
  return Object.fromEntries(Array.from({ length: depth + 1 }, (_, at) => level(at)));
}

const MANY = 100_000;
/** A million steps, none of which can be saved by keeping a result, if `start` differs from the last time. */
const loop = (start: string) => `length([for a in range(1000) : length([for b in range(1000) : a + ${start}])])`;

describe('input past a limit', () => {
  it.each([
    { name: 'a large file', limit: 'fileSize', files: () => ({ 'main.tf': '#\n'.repeat(9_000_000) }) },
    { name: 'a long list', limit: 'punctuation', files: () => local(`[${'1,'.repeat(3_000_000)}]`) },
    { name: 'nested brackets', limit: 'nesting', files: () => local('['.repeat(MANY) + ']'.repeat(MANY)) },
    { name: 'unclosed parentheses', limit: 'nesting', files: () => local('('.repeat(MANY)) },
    { name: 'nested templates', limit: 'nesting', files: () => local(`${'"${'.repeat(MANY)}1${'}"'.repeat(MANY)}`) },
    {
      name: 'nested blocks',
      limit: 'nesting',
      files: () => ({ 'main.tf': `resource "terraform_data" "a" {\n${'a {\n'.repeat(MANY)}${'}\n'.repeat(MANY)}}\n` }),
    },
    {
      name: 'nested JSON',
      limit: 'nesting',
      files: () => ({ 'main.tf.json': `{"locals": {"a": ${'['.repeat(MANY)}${']'.repeat(MANY)}}}` }),
    },
    { name: 'a value nested by references', limit: 'nesting', files: () => chain(5000, '1', (a) => `[${a}]`) },
    { name: 'a long sum', limit: 'expressionDepth', files: () => local(`${'1 + '.repeat(MANY)}1`) },
    { name: 'a doubled string', limit: 'stringLength', files: () => chain(60, '"x"', (a) => `"\${${a}}\${${a}}"`) },
    { name: 'a doubled list', limit: 'valueSize', files: () => chain(60, '[1]', (a) => `concat(${a}, ${a})`) },
    { name: 'a doubled tree', limit: 'valueSize', files: () => chain(60, '[1]', (a) => `[${a}, ${a}]`) },
    { name: 'too many locals', limit: 'declarations', files: () => chain(200_000, '0', () => '0') },
    { name: 'deep modules', limit: 'moduleDepth', files: () => moduleLevels(60, 1) },
    { name: 'modules that multiply', limit: 'moduleCalls', files: () => moduleLevels(30, 2) },
    {
      name: 'a large module called often',
      limit: 'declarations',
      files: () => moduleLevels(2, 40, `locals {\n${lines(5000, (at) => `a${at} = 1`)}}\n`),
    },
  ] as const)('is refused by name: $name', ({ limit, files }) => {
    const { exitCode, findings } = check(new Project(files()));
    expect(findings).toEqual([expect.stringMatching(new RegExp(`^error limit-exceeded: .*${LIMITS[limit].of}`))]);
    expect(exitCode).toBe(1);
  });

  it.each([
    { name: 'nested loops', limit: 'evaluationSteps', files: () => local(`[for c in range(1000) : ${loop('c')}]`) },
    { name: 'many large loops', limit: 'walkSteps', files: () => chain(100, '0', loop) },
  ] as const)('leaves the run incomplete when it is only slow: $name', ({ limit, files }) => {
    const { exitCode, findings } = check(new Project(files()), '--no-plan-checks');
    expect(findings).toEqual([expect.stringMatching(new RegExp(`^warning limit-exceeded: .*${LIMITS[limit].of}`))]);
    expect(exitCode).toBe(2);
  });

  it('is checked once, with a warning, when it is a count of a billion', () => {
    const project = new Project({ 'main.tf': 'resource "terraform_data" "a" {\n  count = 1e9\n}\n' });
    expect(check(project)).toEqual({ exitCode: 0, findings: [expect.stringMatching(/^warning .*1,000 instances/)] });
  });
});

describe('hard input', () => {
  it('passes when it is a chain of 50,000 locals', () => {
    expect(check(new Project(chain(50_000, '0', (a) => `${a} + 1`)))).toEqual({ exitCode: 0, findings: [] });
  });

  it('gives one error when that chain is a cycle', () => {
    const { findings } = check(new Project(chain(50_000, 'local.a50000', (a) => a)));
    expect(findings).toEqual([expect.stringMatching(/^error cycle: /)]);
  });

  it.each([
    { name: 'itself', source: './' },
    { name: 'itself through a link', source: './again' },
  ])('gives one error when a module calls $name', ({ source }) => {
    const project = new Project({ 'main.tf': `module "self" {\n  source = "${source}"\n}\n` });
    project.link('again', '.');
    expect(check(project)).toEqual({ exitCode: 1, findings: [expect.stringMatching(/^error /)] });
  });

  it('gives one error when a template renders itself', () => {
    const call = 'templatefile("self.tftpl", {})';
    const { findings } = check(new Project({ ...local(call), 'self.tftpl': `\${${call}}` }), '--dialect', 'opentofu');
    expect(findings).toEqual([expect.stringContaining(LIMITS.templateDepth.of)]);
  });

  it('is searched to the end when links make loops', () => {
    const project = new Project({ ...local('fileset(".", "**/*.txt")'), 'files/a.txt': '' });
    project.link('files/up', '..');
    project.link('first', 'second');
    project.link('second', 'first');
    expect(check(project, '--recursive')).toEqual({ exitCode: 0, findings: [] });
  });

  it.each(['__proto__', 'constructor', 'toString'])('has %s as a name like any other', (name) => {
    const project = new Project({
      'main.tf': `variable "${name}" {
  type = map(string)
  validation {
    condition     = keys(merge(var.${name}, jsondecode("{\\"${name}\\": 1}"), yamldecode("${name}: 2"))) == []
    error_message = "Keys: \${jsonencode(var.${name})}"
  }
}
resource "terraform_data" "${name}" { for_each = var.${name} }
locals { ${name} = terraform_data.${name}["${name}"].id }
output "${name}" { value = local.${name} }
`,
      'terraform.tfvars.json': `{"${name}": {"${name}": "x"}}`,
    });
    expect(check(project).findings).toEqual([`error variable-rule-failed: Keys: {"${name}":"x"}`]);
  });
});

it('has each limit in docs/reference/limits.md', () => {
  const page = readFileSync(new URL('../../docs/reference/limits.md', import.meta.url), 'utf8');
  const rows = [...page.matchAll(/^\| ([\d,]+) \| (.+?) \|/gm)].map(([, most, of]) => `${most} ${of}`);
  expect(rows.sort()).toEqual(
    Object.values(LIMITS)
      .map(({ most, of }) => `${most.toLocaleString('en-US')} ${of}`)
      .sort(),
  );
});
