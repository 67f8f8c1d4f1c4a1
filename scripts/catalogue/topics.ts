import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';

export interface Example {
  /** Text by path. A path that starts with `~/` is in the home folder. */
  readonly files: Readonly<Record<string, string>>;
  /** What follows `tfwalk`. Default: `validate`. */
  readonly command?: string;
  /** How the files are saved, with a byte order mark. Default: UTF-8, without one. */
  readonly encoding?: 'utf16le';
}

/** `noExample` says why no configuration can bring the code about. */
export type Entry = { readonly meaning: string } & (Example | { readonly noExample: string });

export interface Topic {
  readonly title: string;
  readonly codes: Readonly<Record<string, Entry>>;
}

export function readTopics(): Topic[] {
  const folder = new URL('topics/', import.meta.url);
  return readdirSync(folder)
    .sort()
    .map((name) => parse(readFileSync(new URL(name, folder), 'utf8')) as Topic);
}

export function commandOf(example: Example): string {
  return example.command ?? 'validate';
}
