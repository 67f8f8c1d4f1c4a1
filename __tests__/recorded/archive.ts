// Reads and writes the text files that hold recorded cases. docs/internals/development.md describes the format.
import { readdirSync, readFileSync } from 'node:fs';

export const COMMANDS = [
  'terraform validate',
  'terraform validate -query',
  'tofu validate',
  'terraform plan',
  'terraform test',
  'tofu test',
] as const;

export type Command = (typeof COMMANDS)[number];

export interface Recording {
  readonly name: string;
  /** Contents by path. */
  readonly files: Record<string, string>;
  /** The lines under each command. A command is left out where it gives no verdict, or where tfwalk is known to differ. */
  readonly verdicts: Partial<Record<Command, string[]>>;
}

const HEADING = /^(===|---|>>>) (.*)\n/m;
const NO_FINAL_NEWLINE = ' (no final newline)';

export function parseArchive(archive: string): Recording[] {
  const [before, ...parts] = archive.split(HEADING);
  if (before !== '' || parts[0] !== '===') throw new Error('An archive starts with "=== NAME".');
  const recordings: Recording[] = [];
  for (let at = 0; at < parts.length; at += 3) {
    const [mark, title, text] = parts.slice(at, at + 3);
    if (mark === '===') recordings.push({ name: title, files: {}, verdicts: {} });
    const { name, files, verdicts } = recordings[recordings.length - 1];
    if (mark === '---') {
      files[title.replace(NO_FINAL_NEWLINE, '')] = title.endsWith(NO_FINAL_NEWLINE) ? text.slice(0, -1) : text;
    }
    for (const command of mark === '>>>' ? (title.split(', ') as Command[]) : []) {
      if (!COMMANDS.includes(command)) throw new Error(`${name} has the unknown command "${command}".`);
      verdicts[command] = text.split('\n').filter((line) => line !== '');
    }
  }
  return recordings;
}

export function printArchive(recordings: readonly Recording[]): string {
  return recordings.map(printRecording).join('\n');
}

function printRecording({ name, files, verdicts }: Recording): string {
  const texts = Object.entries(files).map(([path, text]) =>
    text === '' || text.endsWith('\n') ? `--- ${path}\n${text}` : `--- ${path}${NO_FINAL_NEWLINE}\n${text}\n`,
  );
  const commandsByVerdict = new Map<string, Command[]>();
  for (const command of COMMANDS) {
    const verdict = verdicts[command]?.map((line) => `${line}\n`).join('');
    if (verdict !== undefined) commandsByVerdict.set(verdict, [...(commandsByVerdict.get(verdict) ?? []), command]);
  }
  const answers = [...commandsByVerdict].map(([verdict, commands]) => `>>> ${commands.join(', ')}\n${verdict}`);
  return [`=== ${name}\n`, ...texts, ...answers].join('');
}

/** The cases of every archive in a folder, each named `ARCHIVE/CASE`. */
export function readRecordings(folder: URL): Recording[] {
  const recordings = readdirSync(folder)
    .sort()
    .flatMap((file) =>
      parseArchive(readFileSync(new URL(file, folder), 'utf8')).map((recording) => ({
        ...recording,
        name: `${file.replace(/\.txt$/, '')}/${recording.name}`,
      })),
    );
  const seen = new Set<string>();
  for (const { name, verdicts } of recordings) {
    if (seen.has(name) || Object.keys(verdicts).length === 0)
      throw new Error(`${name} is repeated, or has no verdict.`);
    seen.add(name);
  }
  return recordings;
}
