// Asks Terraform again about every expression in recorded.jsonl. To add one, append {"expr": "..."} and run:
//   PEERS=... npx tsx __tests__/hcl/eval/record.ts
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readRows, VARIABLE_TYPES, type Recording } from './recordings.js';

interface Reported {
  readonly summary: string;
  readonly range: Record<'start' | 'end', { readonly line: number; readonly column: number }>;
}

const LINES_ABOVE = 2;
const LINES_PER_ROW = 3;
const directory = mkdtempSync(join(tmpdir(), 'tfwalk-record-'));

function terraform(args: string[], input = ''): string {
  const binary = join(process.env.PEERS ?? '', 'bin', 'terraform');
  return spawnSync('unshare', ['-n', binary, ...args], { cwd: directory, input, encoding: 'utf8', maxBuffer: 2 ** 28 })
    .stdout;
}

/** Each expression gets a line of its own, so that the columns of a diagnostic count from its start. */
function writeConfiguration(rows: readonly Recording[]): void {
  const entries = rows.map(({ expr }, index) => `k${index} = (\n${expr}\n)\n`);
  const variables = Object.entries(VARIABLE_TYPES).map(([name, type]) => `variable "${name}" { type = ${type} }\n`);
  writeFileSync(join(directory, 'main.tf'), `locals {\nall = {\n${entries.join('')}}\n}\n${variables.join('')}`);
}

function recordErrors(rows: readonly Recording[]): void {
  writeConfiguration(rows);
  const { diagnostics } = JSON.parse(terraform(['validate', '-json'])) as { diagnostics: Reported[] };
  for (const { summary, range } of diagnostics) {
    const row = rows[Math.floor((range.start.line - 1 - LINES_ABOVE) / LINES_PER_ROW)];
    if (row) row.errors = [...new Set(row.errors).add(`${range.start.column}-${range.end.column} ${summary}`)];
  }
}

/** The console's answer for each key of an object, on one line. */
function ask(question: string): Map<number, string> {
  const answer = terraform(['console', '-no-color'], `${question}\n`).replace(/\}\)?\s*$/, '');
  const entries = answer.split(/\n\s+"?k(?=\d+"?(?: =|:) )/).slice(1);
  const oneLine = (text: string): string =>
    text
      .replace(/\s+/g, ' ')
      .replace(/([[{(]) /g, '$1')
      .replace(/,? ([\]})]|$)/g, '$1')
      .replace(/,$/, '');
  return new Map(entries.map((entry) => [parseInt(entry), oneLine(entry.replace(/^\d+"?(?: =|:) /, ''))]));
}

function recordValues(rows: readonly Recording[]): void {
  writeConfiguration(rows);
  const [shown, types] = [ask('local.all'), ask('type(local.all)')];
  const sensitive = ask('{ for key, value in local.all : key => issensitive(value) }');
  for (const [index, row] of rows.entries()) {
    row.shown = shown.get(index);
    row.type = types.get(index);
    if (sensitive.get(index) === 'true') row.sensitive = true;
  }
}

const rows = readRows<Recording>('recorded.jsonl').map(({ expr }): Recording => ({ expr }));
recordErrors(rows);
recordValues(rows.filter(({ errors }) => !errors));
writeFileSync(join(import.meta.dirname, 'recorded.jsonl'), rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
rmSync(directory, { recursive: true });
