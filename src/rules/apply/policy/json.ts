import { HOLE } from '../argument.js';

export type PolicyJson = null | boolean | number | string | readonly PolicyJson[] | PolicyJsonObject;

export interface PolicyJsonObject {
  readonly [name: string]: PolicyJson | undefined;
}

export function isObject(json: PolicyJson | undefined): json is PolicyJsonObject {
  return typeof json === 'object' && json !== null && !Array.isArray(json);
}

/** Most elements of a policy take one thing or a list of them. */
export function itemsOf(json: PolicyJson | undefined): readonly PolicyJson[] {
  if (json === undefined) return [];
  return Array.isArray(json) ? (json as readonly PolicyJson[]) : [json];
}

/** Whether nothing can be said of it: a hole, or a null, which services treat in different ways. */
export function isOpen(json: PolicyJson | undefined): boolean {
  return json === HOLE || json === null;
}

/**
 * Parses text with holes. One in a string is taken to hold no quotes, and one outside to be a whole value. Since the
 * latter may be anything, a text that then does not parse is `open` rather than `broken`.
 */
export function parseWithHoles(text: string): { readonly json: PolicyJson } | 'broken' | 'open' {
  let [inString, isOpenOutside] = [false, false];
  const filled = text.replace(/\\.|["\uFFFF]/gs, (piece) => {
    if (piece === '"') inString = !inString;
    if (piece !== HOLE || inString) return piece;
    isOpenOutside = true;
    return `"${HOLE}"`;
  });
  try {
    return { json: JSON.parse(filled) as PolicyJson };
  } catch {
    return isOpenOutside || text.includes(`\\${HOLE}`) ? 'open' : 'broken';
  }
}
