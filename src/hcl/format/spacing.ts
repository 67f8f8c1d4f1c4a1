import { nestingOf, type Lexeme } from './lexemes.js';

type Kind = Lexeme['kind'];

const NO_SPACE_BEFORE = new Set<Kind>(['newline', '.', ',', '...', '::']);
const NO_SPACE_AFTER = new Set<Kind>(['.', '::', '!', 'text', 'open-quote', 'open-heredoc']);
const SEQUENCE_OPENERS = new Set<Kind>(['${', '%{']);
/** A minus after one of these is a sign. `terraform fmt` takes it for a subtraction after `=>`, `${` and keywords. */
const BEFORE_SIGN = new Set<Kind>([
  ...(['(', '[', '{', '=', ':', ',', '?', '!', '&&', '||'] as const),
  ...(['+', '-', '*', '/', '%', '==', '!=', '<', '<=', '>', '>='] as const),
]);

/** Writes tokens of one line with one space or none between them. */
export function spaced(lexemes: readonly Lexeme[]): string {
  let text = '';
  lexemes.forEach((lexeme, at) => {
    const left = lexemes[at - 1];
    text += left && hasSpaceBetween(left, lexeme, lexemes[at - 2]) ? ` ${lexeme.text}` : lexeme.text;
  });
  return text;
}

function hasSpaceBetween(left: Lexeme, right: Lexeme, beforeLeft: Lexeme | undefined): boolean {
  if (NO_SPACE_BEFORE.has(right.kind) || NO_SPACE_AFTER.has(left.kind)) return false;
  if (right.kind === 'text' || right.kind === 'close-template') return false;
  if (left.kind === ',') return true;
  if (left.kind === '-') return beforeLeft !== undefined && !BEFORE_SIGN.has(beforeLeft.kind);
  if (left.kind === 'name' && right.kind === '(') return false;
  // As in `for x in [...]`, where the bracket is no index.
  if (left.text === 'in' && beforeLeft?.kind === 'name') return true;
  if (right.kind === '[' && (left.kind === 'name' || left.kind === 'number' || nestingOf(left) < 0)) return false;
  if (left.kind === '{' || right.kind === '}') return left.kind !== '{' || right.kind !== '}';
  if (SEQUENCE_OPENERS.has(left.kind)) return right.kind === '{';
  if (right.kind === 'close-sequence') return left.kind === '}';
  if (left.kind === 'close-sequence' && SEQUENCE_OPENERS.has(right.kind)) return false;
  return nestingOf(left) <= 0 && nestingOf(right) >= 0;
}
