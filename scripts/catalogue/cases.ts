import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** One folder for each code. docs/internals/development.md describes what it holds. */
export const CASES = fileURLToPath(new URL('../../__tests__/codes', import.meta.url));

export const HOME = '_home/';
export const BASE = '_base/';
const EXPECTED = 'expected.txt';
const PROMPT = '$ tfwalk ';

export interface Example {
  /** By path. Those under `HOME` are in the home folder, and those under `BASE` are the commit on `main`. */
  readonly files: ReadonlyMap<string, Buffer>;
  /** What follows `tfwalk`. */
  readonly command: string;
  /** The command line, and all that it prints. */
  readonly transcript: string;
}

/** `noExample` says why no configuration can bring the code about. */
export type Case = Example | { readonly noExample: string };

export function readCase(code: string): Case | undefined {
  const folder = join(CASES, code);
  if (!existsSync(folder)) return undefined;
  const files = new Map(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, '/'))
      .sort()
      .map((name) => [name, readFileSync(join(folder, name))]),
  );
  const noExample = files.get('no-example.txt')?.toString().trim();
  if (noExample !== undefined) return { noExample };
  const transcript = files.get(EXPECTED)?.toString() ?? transcriptOf('validate', '');
  files.delete(EXPECTED);
  return { files, command: transcript.slice(PROMPT.length).replace(/\n.*/s, ''), transcript };
}

export function transcriptOf(command: string, output: string): string {
  return `${PROMPT}${command}\n${output}`;
}

export function transcriptPath(code: string): string {
  return join(CASES, code, EXPECTED);
}
