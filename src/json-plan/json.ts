import { sortedByKey } from '../values/index.js';

/** A number as its digits, since Terraform's have more of them than JavaScript's can hold. */
export class Digits {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Json = null | boolean | number | string | Digits | readonly Json[] | JsonObject;

/** A key whose value is undefined is left out. */
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export function writeJson(json: Json): string {
  if (json instanceof Digits) return json.text;
  if (json === null || typeof json !== 'object') return JSON.stringify(json);
  if (isList(json)) return `[${json.map(writeJson).join(',')}]`;
  const members = Object.entries(json).flatMap(([key, value]) =>
    value === undefined ? [] : `${JSON.stringify(key)}:${writeJson(value)}`,
  );
  return `{${members.join(',')}}`;
}

function isList(json: Json): json is readonly Json[] {
  return Array.isArray(json);
}

/** An object with its keys in order. Undefined when it would be empty, since the format leaves such ones out. */
export function objectOf<Item>(
  items: Iterable<readonly [string, Item]>,
  write: (item: Item, key: string) => Json | undefined,
): JsonObject | undefined {
  const entries = sortedByKey(new Map(items)).map(([key, item]) => [key, write(item, key)] as const);
  return entries.some(([, json]) => json !== undefined) ? Object.fromEntries(entries) : undefined;
}

export function unlessEmpty<Item>(items: readonly Item[]): readonly Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
