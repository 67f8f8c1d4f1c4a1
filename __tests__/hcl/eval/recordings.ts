import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The variables that recorded expressions may use. None has a value, so each is an unknown of its type. */
export const VARIABLE_TYPES = {
  s: 'string',
  n: 'number',
  b: 'bool',
  any: 'any',
  ls: 'list(string)',
  ss: 'set(string)',
  ms: 'map(string)',
  la: 'list(any)',
  o: 'object({a = string, b = number})',
  lo: 'list(object({a = string}))',
  t: 'tuple([string, number])',
};

/** What Terraform says of an expression: its errors, or else its value and type as the console prints them. */
export interface Recording {
  expr: string;
  errors?: string[];
  shown?: string;
  type?: string;
  sensitive?: boolean;
}

export function readRows<Row>(name: string): Row[] {
  const lines = readFileSync(join(import.meta.dirname, name), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line) as Row);
}
