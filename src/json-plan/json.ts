import { enforceLimit } from '../diagnostics/index.js';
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

/** Values share their parts, so the text can be far larger than they are. It throws a `LimitError` if it is too large. */
export function writeJson(whole: Json): string {
  let length = 0;
  const counted = (text: string): string => {
    enforceLimit('planSize', (length += text.length + 1));
    return text;
  };
  const write = (json: Json): string => {
    if (json instanceof Digits) return counted(json.text);
    if (json === null || typeof json !== 'object') return counted(JSON.stringify(json));
    if (isList(json)) return `[${json.map(write).join(',')}]`;
    const members = Object.entries(json).flatMap(([key, value]) =>
      value === undefined ? [] : `${counted(JSON.stringify(key))}:${write(value)}`,
    );
    return `{${members.join(',')}}`;
  };
  return write(whole);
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
