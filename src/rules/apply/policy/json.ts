import { HOLE } from '../argument.js';

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [name: string]: Json | undefined;
}

export function isObject(json: Json | undefined): json is JsonObject {
  return typeof json === 'object' && json !== null && !Array.isArray(json);
}

/** Most elements of a policy take one thing or a list of them. */
export function itemsOf(json: Json | undefined): readonly Json[] {
  if (json === undefined) return [];
  return Array.isArray(json) ? (json as readonly Json[]) : [json];
}

/** Whether nothing can be said of it: a hole, or a null, which services treat in different ways. */
export function isOpen(json: Json | undefined): boolean {
  return json === HOLE || json === null;
}

/**
 * Parses text with holes. One in a string is taken to hold no quotes, and one outside to be a whole value. Since the
 * latter may be anything, a text that then does not parse is `open` rather than `broken`.
 */
export function parseWithHoles(text: string): { readonly json: Json } | 'broken' | 'open' {
  let [inString, isOpenOutside] = [false, false];
  const filled = text.replace(/\\.|["\uFFFF]/gs, (piece) => {
    if (piece === '"') inString = !inString;
    if (piece !== HOLE || inString) return piece;
    isOpenOutside = true;
    return `"${HOLE}"`;
  });
  try {
    return { json: JSON.parse(filled) as Json };
  } catch {
    return isOpenOutside || text.includes(`\\${HOLE}`) ? 'open' : 'broken';
  }
}
