// Asks the reference tools again about the cases of an archive, or only the named ones:
//   npx tsx scripts/with-peers.ts npx tsx __tests__/recorded/record.ts ARCHIVE [NAME...]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { COMMANDS, parseArchive, printArchive, type Command, type Recording } from './archive.js';
import { EXTRA, lineOf, runLineOf, SECOND_TITLE } from './lines.js';

interface Reported {
  readonly severity: string;
  readonly summary: string;
  readonly range?: { readonly filename: string; readonly start: { readonly line: number; readonly column: number } };
}

const NOT_INSTALLED = /^(Module not installed|Missing required provider)$/;

interface Event {
  readonly diagnostic?: Reported;
  readonly test_abstract?: Record<string, string[]>;
  readonly test_run?: { readonly status?: string };
  readonly '@testfile'?: string;
  readonly '@testrun'?: string;
}

/** `init`, `plan` and `test` print one event a line. */
function eventsIn(output: string): Event[] {
  return output.split('\n').flatMap((line) => (line.startsWith('{"') ? (JSON.parse(line) as Event) : []));
}

function diagnosticsInEvents(output: string): Reported[] {
  return eventsIn(output).flatMap(({ diagnostic }) => diagnostic ?? []);
}

/** A run that the tool never gets to is skipped. */
function runsInEvents(output: string): string[] {
  const events = eventsIn(output);
  const files = events.find((event) => event.test_abstract)?.test_abstract;
  if (!files) throw new Error(`The tool ran no test: ${output}`);
  return Object.entries(files).flatMap(([file, runs]) =>
    runs.map((run) => {
      const own = events.filter((event) => event['@testfile'] === file && event['@testrun'] === run);
      const status = own.findLast((event) => event.test_run?.status)?.test_run?.status ?? 'skip';
      const falseAt = own.flatMap(({ diagnostic }) =>
        diagnostic?.summary === 'Test assertion failed' ? (diagnostic.range?.start.line ?? []) : [],
      );
      return runLineOf(file, run, status.replace('pending', 'skip'), falseAt);
    }),
  );
}

/** What the command says, or else what stopped `init`. */
function ask(command: Command, { files }: Recording): string[] {
  const cwd = mkdtempSync(join(tmpdir(), 'tfwalk-record-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const [binary, verb, ...flags] = command.split(' ');
  const withoutNetwork = ['-n', join(process.env.PEERS ?? '', 'bin', binary)];
  const run = (...args: string[]): string =>
    spawnSync('unshare', [...withoutNetwork, ...args, '-json'], { cwd, encoding: 'utf8' }).stdout;
  const fromInit = diagnosticsInEvents(run('init', `-backend=${verb === 'plan'}`, '-input=false'));
  const output = run(verb, ...flags);
  rmSync(cwd, { recursive: true });
  if (verb === 'test') return runsInEvents(output);
  const said = verb === 'plan' ? diagnosticsInEvents(output) : (JSON.parse(output).diagnostics as Reported[]);
  const reported = said.some(({ summary }) => NOT_INSTALLED.test(summary))
    ? fromInit.filter(({ range }) => range)
    : said;
  const lines = reported.map(({ severity, summary, range }) =>
    lineOf(severity, summary, range && { path: range.filename, ...range.start }),
  );
  return [...new Set(lines)].sort();
}

const [path, ...named] = process.argv.slice(2);
const recordings = parseArchive(readFileSync(path, 'utf8'));
const missing = named.find((name) => !recordings.some((recording) => recording.name === name));
if (missing !== undefined) throw new Error(`${path} has no case ${missing}.`);
for (const recording of recordings.filter(({ name }) => named.length === 0 || named.includes(name))) {
  for (const command of COMMANDS) {
    const before = recording.verdicts[command];
    if (before === undefined) continue;
    const marked = (line: string): string => (before.includes(SECOND_TITLE + line) ? SECOND_TITLE + line : line);
    const extras = before.filter((line) => line.startsWith(EXTRA));
    recording.verdicts[command] = [...ask(command, recording).map(marked), ...extras];
  }
}
writeFileSync(path, printArchive(recordings));
