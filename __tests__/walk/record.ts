// Asks the reference tools again for the verdicts in a file of recordings, or only those of the named cases. To add a
// case, append {"name": "...", "files": {...}} with an empty list under "terraform", "opentofu" or "plan", and run:
//   PEERS=... TF_CLI_CONFIG_FILE=... npx tsx __tests__/walk/record.ts FILE NAME
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { NO_PLACE } from '../config/recordings.js';
import type { WalkRecording } from './recordings.js';

interface Reported {
  readonly severity: string;
  readonly summary: string;
  readonly range?: { readonly filename: string; readonly start: { readonly line: number; readonly column: number } };
}

/** `validate` prints one document, and `plan` one event a line. */
function diagnosticsIn(output: string, command: string): Reported[] {
  if (command === 'validate') return (JSON.parse(output) as { diagnostics: Reported[] }).diagnostics;
  const events = output.trimEnd().split('\n');
  return events.flatMap((line) => (JSON.parse(line) as { diagnostic?: Reported }).diagnostic ?? []);
}

function ask(binary: string, command: 'validate' | 'plan', { files }: WalkRecording): string[] {
  const options = { cwd: mkdtempSync(join(tmpdir(), 'tfwalk-record-')), encoding: 'utf8' } as const;
  for (const [name, text] of Object.entries(files)) {
    const path = join(options.cwd, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const withoutNetwork = ['-n', join(process.env.PEERS ?? '', 'bin', binary)];
  spawnSync('unshare', [...withoutNetwork, 'init', '-input=false'], options);
  const { stdout } = spawnSync('unshare', [...withoutNetwork, command, '-json'], options);
  rmSync(options.cwd, { recursive: true });
  const problems = diagnosticsIn(stdout, command).map(({ severity, summary, range }) => [
    range ? [range.filename, range.start.line, range.start.column].join(':') : NO_PLACE,
    severity === 'warning' ? `warning: ${summary}` : summary,
  ]);
  return [...new Set(problems.map((parts) => parts.join(' ')))].sort();
}

const [file, ...named] = process.argv.slice(2);
const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
const recorded = lines.map((line) => {
  const row = JSON.parse(line) as WalkRecording;
  if (named.length > 0 && !named.includes(row.name)) return line;
  return JSON.stringify({
    ...row,
    terraform: row.terraform && ask('terraform', 'validate', row),
    opentofu: row.opentofu && ask('tofu', 'validate', row),
    plan: row.plan && ask('terraform', 'plan', row),
  });
});
writeFileSync(file, `${recorded.join('\n')}\n`);
