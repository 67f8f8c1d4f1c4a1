import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { SourceFile } from '../../src/diagnostics/index.js';
import { evaluateConstant, parseExpression, writeBody, writeValue, type WritableItem } from '../../src/hcl/index.js';
import { stringValue, tupleValue } from '../../src/values/index.js';
import { literalValue, mutationOf } from '../hcl/arbitraries.js';
import { parse, placeAndSummary } from '../hcl/harness.js';
import { NATIVE_SAMPLE, WRITABLE_SAMPLE } from '../hcl/sample.js';

/** What Terraform prints, run in a new folder that holds `files`. */
function terraform(args: readonly string[], files: Record<string, string>, input = ''): string {
  const cwd = mkdtempSync(join(tmpdir(), 'tfwalk-hcl-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return spawnSync(`${process.env.PEERS}/bin/terraform`, args, { cwd, input, encoding: 'utf8', maxBuffer: Infinity })
    .stdout;
}

/** Terraform's own reading of each expression, all of which give strings. */
function stringsByTerraform(expressions: readonly string[]): string[] {
  const main = `locals {\n  all = [\n${expressions.map((expression) => `${expression}\n,`).join('\n')}]\n}\n`;
  const printed = terraform(['console'], { 'main.tf': main }, 'base64encode(jsonencode(local.all))');
  return JSON.parse(Buffer.from(JSON.parse(printed), 'base64').toString());
}

const values = fc.sample(literalValue, { seed: 1, numRuns: 500 });

it('writes what terraform fmt leaves alone', () => {
  const attributes = values.map((value, index): WritableItem => ({ kind: 'attribute', name: `v${index ** 2}`, value }));
  const written = writeBody([
    ...WRITABLE_SAMPLE,
    ...attributes,
    { kind: 'attribute', name: 'all', value: tupleValue(values) },
  ]);
  expect(terraform(['fmt', '-'], {}, written)).toBe(written);
});

it('writes strings that Terraform reads back', () => {
  const unit = fc.constantFrom('$', '%', '{', '}', '~', '"', '\\', '\n', 'a');
  const texts = fc.sample(fc.string({ unit }), { seed: 1, numRuns: 2000 });
  expect(stringsByTerraform(texts.map((text) => writeValue(stringValue(text))))).toEqual(texts);
});

it('trims and unescapes templates as Terraform does', () => {
  const unit = fc.constantFrom(
    ' ',
    '  ',
    '\t',
    '\n',
    '\n',
    'a',
    '$ ',
    '% ',
    '$${',
    '%%{',
    '${"x"}',
    '${~"x"}',
    '${"x"~}',
    '%{if true~} b\n %{~endif}',
  );
  const bodies = fc.sample(fc.string({ unit }), { seed: 1, numRuns: 1000 });
  const templates = bodies.flatMap((body) => [
    `<<E\n${body}\nE`,
    `<<-E\n  ${body}\n  E`,
    `"${body.replaceAll('\n', '\\n')}"`,
  ]);
  const theirs = stringsByTerraform(templates);
  templates.forEach((template, index) => {
    const ours = evaluateConstant(parseExpression(new SourceFile('<test>', `${template}\n`), []), []);
    expect(ours, JSON.stringify(template)).toMatchObject({ value: theirs[index] });
  });
});

interface Reported {
  summary: string;
  range?: { filename: string; start: { line: number; column: number } };
}

it('finds syntax errors that Terraform reports too, at the same places', () => {
  const sources = fc.sample(mutationOf(NATIVE_SAMPLE), { seed: 1, numRuns: 300 });
  const files = Object.fromEntries(sources.map((source, index) => [`${index}.tf`, source]));
  const reported: Reported[] = JSON.parse(terraform(['validate', '-json'], files)).diagnostics;
  const theirs = new Set(
    reported.map(({ summary, range }) => `${range?.filename} ${range?.start.line}:${range?.start.column} ${summary}`),
  );
  const ours = Object.entries(files).flatMap(([name, source]) =>
    parse(source)
      .diagnostics.slice(0, 1)
      .map((first) => `${name} ${placeAndSummary(first)}`),
  );
  expect(ours.length).toBeGreaterThan(150);
  expect(ours.filter((error) => !theirs.has(error))).toEqual([]);
});
