import { enforceLimit } from '../diagnostics/index.js';
import { tokensOf, type YamlToken } from './yaml-tokens.js';

const CHARACTERS_PER_STEP = 20;
const SEPARATOR = /[\u2028\u2029]/g;

/** Rewrites, keeping its lines, what Terraform accepts although the YAML specification and the library do not. */
export function toStandardYaml(given: string): string {
  const text = indentContinuations(given);
  let result = '';
  let done = 0;
  for (const token of tokensOf(text)) {
    if (token.start < done) continue;
    const takesColon = endsInColon(token, text);
    result += takesColon ? JSON.stringify(`${token.text}:`) : standardText(token, text);
    done = token.start + token.text.length + Number(takesColon);
  }
  return result;
}

/** Between brackets, a colon with no space after it belongs to the word before it, as in `{drive: C:}`. */
function endsInColon({ type, text, start, depth }: YamlToken, source: string): boolean {
  const after = source.slice(start + text.length, start + text.length + 2);
  return type === null && depth > 0 && /^.+$/.test(text) && /^:[,\]}]/.test(after);
}

/**
 * A `-` alone between brackets is text, as in `[apply, -f, -]`, and `\'` is an escape. A comment needs no space before
 * it, and a `|` or `>` on its own line needs no indentation.
 */
function standardText({ type, text, start, depth }: YamlToken, source: string): string {
  if (type === 'comment' && /\S/.test(source.charAt(start - 1))) return ` ${text}`;
  if (type === 'block-scalar-header') return ` ${text}`;
  if (type === 'seq-item-ind' && depth > 0 && ',]}'.includes(source.charAt(start + 1))) return '"-"';
  return type === 'double-quoted-scalar' ? text.replace(/\\./gs, (escape) => (escape === "\\'" ? "'" : escape)) : text;
}

/** Unicode's line and paragraph separators end a line, but stay as they are between quotes. */
export function withPlainLineBreaks(text: string): string {
  if (text.search(SEPARATOR) < 0) return text;
  const keptOrBroken = (token: YamlToken): string =>
    token.type?.endsWith('quoted-scalar') ? token.text : token.text.replace(SEPARATOR, '\n');
  return Array.from(tokensOf(text), keptOrBroken).join('');
}

/**
 * The further lines of a quoted string, a [list] or a {map} may start in any column. Indentation means nothing there,
 * but the lexer cuts such a node short, so its lines are indented until it reads whole.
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

/** An indentation that is deeper than that of the block around `offset`. */
function indentBefore(text: string, offset: number): number {
  return offset - text.lastIndexOf('\n', offset);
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
