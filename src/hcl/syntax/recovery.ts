import type { Diagnostic } from '../../diagnostics/index.js';
import { faultyToken } from './messages.js';
import { Scanner } from './scanner.js';
import { endOfMatch, isFaultyToken, type Input } from './tokens.js';

// Brackets cannot be trusted after an error, so the next item is found by how it looks. Naming the block
// types keeps a nested block that is not indented from being taken for one.
const BLOCK_TYPES =
  'resource|data|ephemeral|action|module|variable|output|provider|locals|terraform|check|import|moved|removed|run|variables|mock_provider';
const BLOCK_START = new RegExp(String.raw`(?:${BLOCK_TYPES})(?:[ \t]+"|[ \t]+[\w-][\w \t-]*[{"]|[ \t]*\{)`, 'y');
const ARGUMENT_START = /[^\s=]+[ \t]*=(?![=>])/y;
const INDENTATION = /[ \t]*/y;

export interface BrokenSpan {
  /** Where the next top-level item seems to begin, or the end of the text. */
  readonly end: number;
  /** The error for the first faulty token before `end`. */
  readonly fault: Diagnostic | undefined;
}

export function indentationAt(text: string, position: number): number {
  const lineStart = position === 0 ? 0 : text.lastIndexOf('\n', position - 1) + 1;
  return endOfMatch(INDENTATION, text, lineStart) - lineStart;
}

/** Finds where the broken top-level item at `start` ends. */
export function findBrokenSpan(input: Input, start: number, isArgument: boolean): BrokenSpan {
  const { file, text } = input;
  const indentation = indentationAt(text, start);
  const beginsItem = (lineStart: number): boolean => {
    const position = endOfMatch(INDENTATION, text, lineStart);
    const matches = (pattern: RegExp): boolean => endOfMatch(pattern, text, position) > position;
    return position - lineStart <= indentation && (matches(BLOCK_START) || (isArgument && matches(ARGUMENT_START)));
  };

  const scanner = new Scanner(input, start);
  let fault: Diagnostic | undefined;
  // What looks like an item inside a heredoc is one only if the heredoc never ends.
  let inHeredoc: number | undefined;
  for (let token = scanner.advance(); token !== 'end'; token = scanner.advance()) {
    if (isFaultyToken(token)) fault ??= faultyToken(token, { file, start: scanner.start, end: scanner.end });
    if (token === 'close-template' && text[scanner.start] !== '"') inHeredoc = undefined;
    if (text[scanner.end - 1] !== '\n' || !beginsItem(scanner.end)) continue;
    if (token === 'newline' || token === 'quoted-newline') return { end: scanner.end, fault };
    inHeredoc ??= scanner.end;
  }
  return { end: inHeredoc ?? text.length, fault };
}

/** A faulty token is the likelier cause, so its error is shown in place of the parser's. */
export function errorToShow(failure: Diagnostic, fault: Diagnostic | undefined): Diagnostic {
  return !fault || failure.code === 'limit-exceeded' ? failure : fault;
}
