import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { renderJson, renderMarkdown, renderSarif, renderText } from '../../src/report/index.js';
import { Project, type Files } from '../support/project.js';

function holding(input: string, rest = ''): string {
  return `variable "env" {}\nresource "terraform_data" "a" {\n  input = ${input}\n}\n${rest}`;
}

function reportOn(base: Files, head: Files): ReturnType<Project['validate']> {
  const project = Project.committed(base);
  project.write(head);
  return project.validate({ compare: 'HEAD' });
}

/** The lines of the text report between its headlines and the remark on how they were made. */
async function rowsOf(base: string, head: string): Promise<string[]> {
  const report = await reportOn({ 'main.tf': base }, { 'main.tf': head });
  const [, rows = ''] = renderText(report, { colour: false, workingDirectory: '/' }).split('\n\n');
  return rows.split('\n').map((line) => line.trim().replace(/ {2,}/g, '  '));
}

describe('the values of a change', () => {
  it.each([
    ['a text', '"a"', '"b"', ['input = "a" → "b"']],
    [
      'one key of a map',
      '{ a = 1, b = 2 }',
      '{ a = 1, b = 3, "c d" = true }',
      ['input.b = 2 → 3', 'input["c d"] = null → true'],
    ],
    ['a list of texts', '["a", "b"]', '["b", "c"]', ['input = ["a", "b"] → ["b", "c"]']],
    [
      'an element that is known by its name',
      '[{ name = "x", size = 1 }, { name = "y", size = 1 }]',
      '[{ name = "y", size = 2 }, { name = "x", size = 1 }]',
      ['input[name="y"].size = 1 → 2'],
    ],
    [
      'a JSON text',
      '"{\\"a\\": {\\"b\\": 1, \\"c\\": 1}}"',
      'jsonencode({ a = { b = 2, c = 1 } })',
      ['input.a.b = 1 → 2'],
    ],
    ['a YAML text', '"a:\\n  b: 1\\n  c: 1\\n"', '"a:\\n  b: 2\\n  c: 1\\n"', ['input.a.b = 1 → 2']],
    [
      'JSON beside an unknown',
      'jsonencode({ on = var.env, do = "get" })',
      'jsonencode({ on = var.env, do = "*" })',
      ['input.do = "get" → "*"'],
    ],
    [
      'a text with an unknown part',
      '"${var.env}-api"',
      '"${var.env}-web"',
      ['input = "${var.env}-api" → "${var.env}-web"'],
    ],
    [
      'a script',
      '"set -e\\ncd /srv\\nmake\\nmake test\\nexit\\n"',
      '"set -e\\ncd /srv\\nmake all\\nmake test\\nexit\\n"',
      ['input:', 'cd /srv', '-make', '+make all', 'make test'],
    ],
    [
      'a text that only gains a mark',
      '"abc"',
      'sensitive("abc")',
      ['input = (the same value) → (marked as sensitive)'],
    ],
    [
      'a text that becomes a secret',
      '"hunter2-old"',
      'sensitive("hunter2-new")',
      ['input = (sensitive value) → (sensitive value)'],
    ],
  ])('are shown for %s', async (_name, before, after, lines) => {
    expect((await rowsOf(holding(before), holding(after))).slice(1)).toEqual(lines);
  });

  it('mark what forces a replacement, and are followed by the outputs', async () => {
    const code = (text: string): string =>
      `resource "terraform_data" "a" {\n  input = "${text}"\n  triggers_replace = "${text}"\n}\n` +
      `output "text" {\n  value = "${text}"\n}\noutput "same" {\n  value = 1\n}\n`;
    expect(await rowsOf(code('a'), code('b'))).toEqual([
      'replace  terraform_data.a',
      'triggers_replace = "a" → "b"  # forces the replacement',
      'input = "a" → "b"',
      'output  text = "a" → "b"',
    ]);
  });

  it('are left out for what may be replaced only because something else may', async () => {
    const follower = (name: string, of: string): string =>
      `resource "terraform_data" "${name}" {\n  triggers_replace = terraform_data.${of}.id\n}\n`;
    const code = (trigger: string): string =>
      `variable "x" {}\nvariable "y" {}\nresource "terraform_data" "a" {\n  triggers_replace = ${trigger}\n}\n${follower('b', 'a')}${follower('c', 'b')}`;
    expect(await rowsOf(code('var.x'), code('var.y'))).toEqual([
      'may replace  terraform_data.a',
      'triggers_replace = var.x → var.y  # may force a replacement',
      'may replace  terraform_data.b and terraform_data.c  (only if something above is replaced)',
    ]);
  });

  it('tell one edit once, and lead with the worst, in a summary of 2,000 instances that fits', async () => {
    const code = (owner: string, rest: string): string =>
      `resource "terraform_data" "many" {\n  count = 2000\n  input = { owner = "${owner}", at = count.index }\n}\n${rest}`;
    const report = await reportOn(
      { 'main.tf': code('a', 'resource "terraform_data" "z" {}\n') },
      { 'main.tf': code('b', '') },
    );
    const summary = renderMarkdown(report);
    expect(summary).toMatch(
      /^## \S+ tfwalk: 1 to destroy, 2000 to change\b[^]*\*\*destroy\*\*[^]*\*\*update\*\* 2000 × /,
    );
    expect([summary.split('input.owner = "a" → "b"').length - 1, summary.length < 2000]).toEqual([1, true]);
  });
});

describe('a marked text', () => {
  const SECRETS = ['s3cr3t0ldvalue', 's3cr3tn3wvalue'];
  /** Ways in which a secret comes into the configuration, as `local.s`. */
  const SOURCES: ((secret: string) => Files)[] = [
    (secret) => ({
      's.tf': 'variable "s" {\n  sensitive = true\n}\nlocals {\n  s = var.s\n}\n',
      'terraform.tfvars': `s = "${secret}"\n`,
    }),
    (secret) => ({
      's.tf': `variable "s" {\n  sensitive = true\n  default = "${secret}"\n}\nlocals {\n  s = var.s\n}\n`,
    }),
    (secret) => ({ 's.tf': `locals {\n  s = sensitive("${secret}")\n}\n` }),
    (secret) => ({
      's.tf': 'module "m" {\n  source = "./m"\n}\nlocals {\n  s = module.m.s\n}\n',
      'm/main.tf': `output "s" {\n  sensitive = true\n  value = "${secret}"\n}\n`,
    }),
  ];
  /** Each takes a text and gives a text. */
  const STEPS = [
    '"a-${X}-b"',
    '"${var.env}-${X}"',
    'upper(X)',
    'base64encode(X)',
    'substr(X, 1, 12)',
    'jsonencode({ a = X, b = var.env })',
    'jsonencode({ (X) = 1 })',
    'yamlencode({ a = [X] })',
    'join("\\n", ["line", X, var.env])',
    'format("%s/%s", var.env, X)',
    '(var.env == "a" ? X : "none")',
    '{ a = X, b = "b" }[var.env]',
    'lookup({ a = X }, var.env, "none")',
    'coalesce(var.env, X)',
    'try(tostring(X), "none")',
    'join(",", [for each in toset([X, "b"]) : each])',
    'join(",", [for each in split(",", var.env) : "${each}${X}"])',
    'replace(var.env, "a", X)',
    '"%{if var.env == "a"}${X}%{endif}"',
  ];
  const HOLDERS = ['X', '[X, "b"]', '{ a = { b = X } }', 'toset([X])', '[{ name = X, size = 1 }]', '{ (X) = 1 }'];

  it('is in no format of the report', async () => {
    const step = fc.constantFrom(...STEPS);
    const cases = fc.record({
      source: fc.constantFrom(...SOURCES),
      steps: fc.array(step, { maxLength: 3 }),
      holder: fc.constantFrom(...HOLDERS),
      isNew: fc.boolean(),
    });
    const property = fc.asyncProperty(cases, async ({ source, steps, holder, isNew }) => {
      const value = [...steps, holder].reduce((inner, outer) => outer.replaceAll('X', () => inner), 'local.s');
      const main = holding(value, `output "o" {\n  sensitive = true\n  value = ${value}\n}\n`);
      const [old = '', fresh = ''] = SECRETS;
      const report = await reportOn(
        { ...source(old), 'main.tf': isNew ? 'variable "env" {}\n' : main },
        { ...source(fresh), 'main.tf': main },
      );
      const all = [JSON.stringify(report), renderJson(report), renderMarkdown(report), renderSarif(report)]
        .join()
        .toLowerCase();
      const traces = SECRETS.flatMap((secret) => [secret.slice(2, 10), btoa(secret).slice(0, 10).toLowerCase()]);
      expect([report.errorCount, traces.filter((trace) => all.includes(trace))]).toEqual([0, []]);
    });
    await fc.assert(property, { seed: 25, numRuns: 80 });
  }, 120_000);
});
