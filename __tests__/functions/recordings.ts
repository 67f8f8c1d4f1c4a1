import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const RECORDED = join(import.meta.dirname, 'recorded.jsonl');

/** `type` and `shown` are the console's text without its line breaks. */
export type Outcome =
  | { readonly error: string; readonly column: number }
  | { readonly type: string; readonly json: string }
  | { readonly type: string; readonly shown: string; readonly notNull: boolean; readonly sensitive: boolean };

export interface Recording {
  readonly call: string;
  readonly terraform: Outcome;
  /** Only where it differs. */
  readonly opentofu?: Outcome;
}

export function readRecordings(): Recording[] {
  const lines = readFileSync(RECORDED, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line) as Recording);
}
