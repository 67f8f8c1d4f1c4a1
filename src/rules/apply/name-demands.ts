// What the tables build their rules for names from. A name may hold a `HOLE`, which never breaks a demand.
import { listOf, quote } from '../../diagnostics/index.js';
import { HOLE } from './argument.js';
import { namesIn, type NameDemand } from './tables.js';

/** Ranges and single characters, with white space between them: `a-z 0-9 . -`. `space` stands for itself. */
type Characters = string;

function classOf(characters: Characters): string {
  const members = namesIn(characters).map((member) => {
    if (member === 'space') return ' ';
    return member.length === 1 ? `\\u{${member.charCodeAt(0).toString(16)}}` : member;
  });
  return `[${members.join('')}${HOLE}]`;
}

function describe(characters: Characters, conjunction: 'and' | 'or'): string {
  return listOf(
    namesIn(characters).map((member) => (member.length === 1 ? quote(member) : member)),
    conjunction,
  );
}

export function matching(pattern: RegExp, wording: string): NameDemand {
  return { isMetBy: (name) => pattern.test(name), wording };
}

export function without(pattern: RegExp, wording: string): NameDemand {
  return { isMetBy: (name) => !pattern.test(name), wording };
}

export function only(characters: Characters): NameDemand {
  return matching(new RegExp(`^${classOf(characters)}*$`, 'u'), `may have only ${describe(characters, 'and')}`);
}

export function startingWith(characters: Characters): NameDemand {
  return matching(new RegExp(`^${classOf(characters)}`, 'u'), `must start with ${describe(characters, 'or')}`);
}

export function atMost(length: number): NameDemand {
  const isMetBy = (name: string): boolean => Array.from(name.replaceAll(HOLE, '')).length <= length;
  return { isMetBy, wording: `may have at most ${length} characters`, isOfLength: true };
}

export function atLeast(length: number): NameDemand {
  const isMetBy = (name: string): boolean => name.includes(HOLE) || name.length >= length;
  return { isMetBy, wording: `needs at least ${length} characters` };
}

export const LETTERS = 'a-z A-Z';
export const ALPHANUMERICS = 'a-z A-Z 0-9';
