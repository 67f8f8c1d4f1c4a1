import { enforceLimit } from '../diagnostics/index.js';
import { yaml } from './libraries.js';

const CHARACTERS_PER_STEP = 20;

/** Rewrites, keeping its lines, what Terraform accepts although the YAML specification and the library do not. */
export function toStandardYaml(given: string): string {
  const text = indentContinuations(given);
  let result = '';
  for (const token of tokensOf(text)) result += standardText(token, text);
  return result;
}

/** A `-` alone between brackets is text, as in `[apply, -f, -]`, and `\'` is an escape. */
function standardText({ type, text, start, depth }: Token, source: string): string {
  if (type === 'seq-item-ind' && depth > 0 && ',]}'.includes(source.charAt(start + 1))) return '"-"';
  return type === 'double-quoted-scalar' ? text.replace(/\\./gs, (escape) => (escape === "\\'" ? "'" : escape)) : text;
}

/**
 * The further lines of a quoted string, a [list] or a {map} may start in any column. Indentation means nothing there,
 * so each such node that the lexer cuts short is given enough.
 */
function indentContinuations(given: string): string {
  let text = given;
  let from = 0;
  for (let lexed = 0; ; lexed += text.length) {
    enforceLimit('evaluationSteps', lexed / CHARACTERS_PER_STEP);
    const start = firstCutShort(text, from);
    if (start === undefined) return text;
    const end = start + lengthOfFlowNode(text.slice(start));
    text =
      text.slice(0, start) +
      text.slice(start, end).replaceAll('\n', `\n${' '.repeat(indentBefore(text, start))}`) +
      text.slice(end);
    from = start + 1;
  }
}

/** More than the block around `offset` can be indented by. */
function indentBefore(text: string, offset: number): number {
  return offset - text.lastIndexOf('\n', offset);
}

interface Token {
  readonly type: string | null;
  /** Empty for the lexer's own markers. */
  readonly text: string;
  readonly start: number;
  /** Where the outermost bracket around the token, or else the token itself, starts. */
  readonly nodeStart: number;
  /** How many brackets are open after it. */
  readonly depth: number;
  readonly isCutShort: boolean;
}

const MARKERS = new Set<string | null>(['doc-mode', 'flow-error-end', 'scalar']);

function* tokensOf(source: string): Generator<Token> {
  const { CST, Lexer } = yaml.module;
  let [start, nodeStart, depth, isPlain] = [0, 0, 0, false];
  for (const lexeme of new Lexer().lex(source)) {
    const type: string | null = isPlain ? null : CST.tokenType(lexeme);
    const text = MARKERS.has(type) ? '' : lexeme;
    if (depth === 0) nodeStart = start;
    if (type?.match(/^flow-(map|seq)-start/)) enforceLimit('nesting', ++depth);
    if (type?.match(/^flow-(map|seq)-end/)) depth = Math.max(0, depth - 1);
    if (type === 'flow-error-end') depth = 0;
    const isUnclosed = type?.endsWith('quoted-scalar') === true && !isClosed(text);
    yield { type, text, start, nodeStart, depth, isCutShort: type === 'flow-error-end' || isUnclosed };
    isPlain = type === 'scalar';
    start += text.length;
  }
}

function isClosed(quoted: string): boolean {
  const rest = quoted.slice(1).replace(quoted.startsWith('"') ? /\\./gs : /''/g, '');
  return rest.endsWith(quoted.charAt(0));
}

function firstCutShort(text: string, from: number): number | undefined {
  for (const { nodeStart, isCutShort } of tokensOf(text)) if (isCutShort && nodeStart >= from) return nodeStart;
  return undefined;
}

/** At the top of a document no indentation is asked for, so there the lexer finds the node's true end. */
function lengthOfFlowNode(source: string): number {
  for (const { text, start, depth, isCutShort } of tokensOf(source)) {
    if (isCutShort) break;
    if (depth === 0 && /["'\]}]$/.test(text)) return start + text.length;
  }
  return 0;
}
