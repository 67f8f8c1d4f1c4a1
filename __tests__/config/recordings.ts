import { readFileSync } from 'node:fs';
import type { Files } from './harness.js';

/** A configuration and what each reference tool reports of it, in the form of `brief`. */
export interface Recording {
  readonly name: string;
  readonly files: Files;
  /** A tool is left out where it gives no verdict, where that takes more than loading, or where it is known to differ. */
  readonly terraform?: readonly string[];
  readonly opentofu?: readonly string[];
}

export const RECORDINGS_URL = new URL('recorded.jsonl', import.meta.url);
export const RECORDED_VERSIONS = { terraform: '1.15.5', opentofu: '1.11.5' };
/** Stands where a reference tool gives no place. */
export const NO_PLACE = '-';

export function readRecordings(): Recording[] {
  const lines = readFileSync(RECORDINGS_URL, 'utf8').trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line) as Recording);
}
