// Asks the reference tools again about the cases in recorded.jsonl, or only the named ones. To add a case, append
// {"name": "...", "files": {...}, "terraform": [], "opentofu": []} and run:
//   PEERS=... TF_CLI_CONFIG_FILE=... npx tsx __tests__/config/record.ts NAME
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Files } from './harness.js';
import { NO_PLACE, readRecordings, RECORDINGS_URL, type Recording } from './recordings.js';

interface Reported {
  readonly severity: string;
  readonly summary: string;
  readonly range?: { readonly filename: string; readonly start: { readonly line: number; readonly column: number } };
}

const NOT_INSTALLED = /^(Module not installed|Missing required provider)$/;

function describe({ severity, summary, range }: Reported): string {
  const place = range ? `${range.filename}:${range.start.line}:${range.start.column}` : NO_PLACE;
  return `${place} ${severity === 'warning' ? 'warning: ' : ''}${summary}`;
}

/** What `validate` says, or else what stopped `init`. */
function ask(binary: string, files: Files): string[] {
  const cwd = mkdtempSync(join(tmpdir(), 'tfwalk-record-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const run = (...args: string[]): string =>
    spawnSync('unshare', ['-n', join(process.env.PEERS ?? '', 'bin', binary), ...args], { cwd, encoding: 'utf8' })
      .stdout;
  const events = run('init', '-backend=false', '-input=false', '-json')
    .split('\n')
    .filter((line) => line.startsWith('{"'));
  const fromInit = events.flatMap((line) => (JSON.parse(line) as { diagnostic?: Reported }).diagnostic ?? []);
  const { diagnostics } = JSON.parse(run('validate', '-json')) as { diagnostics: Reported[] };
  rmSync(cwd, { recursive: true });
  const isInstalled = !diagnostics.some(({ summary }) => NOT_INSTALLED.test(summary));
  return [...new Set((isInstalled ? diagnostics : fromInit.filter(({ range }) => range)).map(describe))].sort();
}

function recordAgain({ name, files, terraform, opentofu }: Recording): Recording {
  return { name, files, terraform: terraform && ask('terraform', files), opentofu: opentofu && ask('tofu', files) };
}

const named = process.argv.slice(2);
const rows = readRecordings().map((row) => (named.length === 0 || named.includes(row.name) ? recordAgain(row) : row));
writeFileSync(RECORDINGS_URL, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
