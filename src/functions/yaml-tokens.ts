import { enforceLimit } from '../diagnostics/index.js';
import { yaml } from './libraries.js';

export interface YamlToken {
  /** The lexer's name for it. Null for a plain scalar, and for the lines of a block scalar. */
  readonly type: string | null;
  /** Empty for the lexer's own markers. */
  readonly text: string;
  readonly start: number;
  readonly column: number;
  /** Where the outermost bracket around the token, or else the token itself, starts. */
  readonly nodeStart: number;
  /** How many brackets are open after it. */
  readonly depth: number;
  readonly isCutShort: boolean;
}

const MARKERS = new Set<string | null>(['doc-mode', 'flow-error-end', 'scalar']);

export function* tokensOf(source: string): Generator<YamlToken> {
  const { CST, Lexer } = yaml.module;
  let start = 0;
  let lineStart = 0;
  let nodeStart = 0;
  let depth = 0;
  let isPlain = false;
  for (const lexeme of new Lexer().lex(source)) {
    const type: string | null = isPlain ? null : CST.tokenType(lexeme);
    const text = MARKERS.has(type) ? '' : lexeme;
    if (depth === 0) nodeStart = start;
    if (type?.match(/^flow-(map|seq)-start/)) enforceLimit('nesting', ++depth);
    if (type?.match(/^flow-(map|seq)-end/)) depth = Math.max(0, depth - 1);
    if (type === 'flow-error-end') depth = 0;
    const isUnclosed = type?.endsWith('quoted-scalar') === true && !isClosed(text);
    const isCutShort = type === 'flow-error-end' || isUnclosed;
    yield { type, text, start, column: start - lineStart, nodeStart, depth, isCutShort };
    isPlain = type === 'scalar';
    if (text.includes('\n')) lineStart = start + text.lastIndexOf('\n') + 1;
    start += text.length;
  }
}

function isClosed(quoted: string): boolean {
  const rest = quoted.slice(1).replace(quoted.startsWith('"') ? /\\./gs : /''/g, '');
  return rest.endsWith(quoted.charAt(0));
}
