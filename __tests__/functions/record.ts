// Records what Terraform and OpenTofu make of each call in recorded.jsonl, and of any new ones.
// Run `npx tsx __tests__/functions/record.ts [FILE...]`, each FILE with one new call a line, and
// with PEERS naming a folder whose bin/ holds both tools.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readRecordings, RECORDED, type Outcome } from './recordings.js';

const HERE = import.meta.dirname;
/** Every call starts in the same column of its own line, so a diagnostic's place names the call and the argument. */
const LEAD = 'c00000 = '.length;

interface ReferenceDiagnostic {
  readonly severity: string;
  readonly summary: string;
  readonly range: { readonly start: { readonly line: number; readonly column: number } };
}

const nameOf = (index: number): string => `c${String(index).padStart(5, '0')}`;

function run(tool: string, directory: string, args: string[], input?: string): string {
  const binary = join(process.env.PEERS ?? '', 'bin', tool);
  const env = { ...process.env, HOME: '/home/user' };
  const { stdout, stderr } = spawnSync(binary, args, {
    cwd: directory,
    input,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (stderr !== '') throw new Error(stderr);
  return stdout;
}

function writeLocals(directory: string, calls: readonly string[]): void {
  const lines = calls.map((call, index) => `${nameOf(index)} = ${call}\n`);
  writeFileSync(join(directory, 'calls.tf'), `locals {\n${lines.join('')}}\n`);
}

function failuresOf(tool: string, directory: string, calls: readonly string[]): Map<number, Outcome> {
  writeLocals(directory, calls);
  const { diagnostics } = JSON.parse(run(tool, directory, ['validate', '-json'])) as {
    diagnostics: ReferenceDiagnostic[];
  };
  const errors = diagnostics.filter(({ severity }) => severity === 'error').reverse();
  return new Map(
    errors.map(({ summary, range: { start } }) => [start.line - 2, { error: summary, column: start.column - LEAD }]),
  );
}

/** Asks the console one question about all the calls at once, and splits its answer. */
function ask(tool: string, directory: string, count: number, about: (local: string) => string, wrapper = ''): string[] {
  const items = Array.from({ length: count }, (_, index) => `${nameOf(index)} = ${about(`local.${nameOf(index)}`)}`);
  writeFileSync(join(directory, 'question.tf'), `locals {\nquestion = {\n${items.join('\n')}\n}\n}\n`);
  const answer = run(tool, directory, ['console', '-no-color'], `${wrapper}(local.question)\n`);
  return answer
    .replace(/\}\)?\s*$/, '')
    .split(/^ +"?c\d{5}"?(?::| =) /m)
    .slice(1)
    .map((text) => text.replace(/\n\s*/g, '').replace(/,(?=[\])}]|$)/g, ''));
}

function outcomesOf(tool: string, calls: readonly string[]): Outcome[] {
  const directory = mkdtempSync(join(tmpdir(), 'calls-'));
  cpSync(join(HERE, 'fixture'), directory, { recursive: true });
  const failures = failuresOf(tool, directory, calls);
  writeLocals(
    directory,
    calls.map((call, index) => (failures.has(index) ? '0' : call)),
  );
  const types = ask(tool, directory, calls.length, (local) => local, 'type');
  const shown = ask(tool, directory, calls.length, (local) => local);
  const json = ask(tool, directory, calls.length, (local) => `try(base64encode(jsonencode(${local})), null)`);
  const notNull = ask(tool, directory, calls.length, (local) => `nonsensitive(${local} != null)`);
  // The console hides the mark of an unknown value, but shows it on this known result.
  const marked = ask(tool, directory, calls.length, (local) => `alltrue([false, ${local} == null])`);
  rmSync(directory, { recursive: true });
  return calls.map((_, index) => {
    const type = types[index] ?? '';
    const encoded = /^"(.*)"$/.exec(json[index] ?? '')?.[1];
    const known = encoded === undefined ? undefined : { type, json: Buffer.from(encoded, 'base64').toString() };
    const facts = { notNull: notNull[index] === 'true', sensitive: marked[index] === '(sensitive value)' };
    return failures.get(index) ?? known ?? { type, shown: shown[index] ?? '', ...facts };
  });
}

const added = process.argv.slice(2).flatMap((path) => readFileSync(path, 'utf8').split('\n').filter(Boolean));
const calls = [...new Set([...readRecordings().map(({ call }) => call), ...added])];
const [terraform, opentofu] = [outcomesOf('terraform', calls), outcomesOf('tofu', calls)];
const lines = calls.map((call, index) => {
  const differs = JSON.stringify(terraform[index]) !== JSON.stringify(opentofu[index]);
  return `${JSON.stringify({ call, terraform: terraform[index], opentofu: differs ? opentofu[index] : undefined })}\n`;
});
writeFileSync(RECORDED, lines.join(''));
