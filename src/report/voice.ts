import type { styleText } from 'node:util';
import { listOf } from '../diagnostics/index.js';
import type { Location } from '../findings/index.js';

const MOST_NAMES = 5;

/** How one output format writes the three kinds of users' text that a sentence is made of. */
export interface Voice {
  readonly text: (text: string) => string;
  readonly name: (name: string) => string;
  readonly place: (location: Location) => string;
}

/** `a, b and 7 more`. */
export function shortList(names: readonly string[], write: (name: string) => string, most = MOST_NAMES): string {
  const shown = names.length > most + 1 ? names.slice(0, most) : names;
  const rest = shown.length < names.length ? [`${names.length - shown.length} more`] : [];
  return listOf([...shown.map((name) => write(name)), ...rest]);
}

/** The voice of a terminal, which may have colours. */
export interface Pen extends Voice {
  readonly paint: (style: Parameters<typeof styleText>[0], text: string) => string;
}
