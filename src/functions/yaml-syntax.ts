import type { ParsedNode } from 'yaml';
import { enforceLimit } from '../diagnostics/index.js';
import { FunctionError } from '../values/index.js';
import { yaml } from './libraries.js';

export interface YamlDocument {
  readonly root: ParsedNode | null;
  /** The text that the nodes' ranges point into. */
  readonly text: string;
}

/** Parses the one document that the text must hold. Every scalar is left a string. */
export function parseYaml(given: string): YamlDocument {
  const lines = given.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const text = indentContinuations(lines);
  const [document, second] = yaml.module.parseAllDocuments(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
  });
  if (!document) throw new FunctionError('the text holds no YAML document; write --- or {} for an empty one');
  const [problem] = document.errors;
  if (problem) {
    const line = text.slice(0, problem.pos[0]).split('\n').length;
    throw new FunctionError(`line ${line} is not valid YAML: ${problem.message}`);
  }
  if (second) throw new FunctionError('the text holds more than one YAML document; split it at each --- first');
  return { root: document.contents, text };
}

/**
 * Terraform lets the further lines of a quoted string, a [list] or a {map} start in any column, which the YAML
 * specification and so the library do not. Indentation means nothing there, so such lines are given enough.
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

const CHARACTERS_PER_STEP = 10;

/** More than the block around `offset` can be indented by. */
function indentBefore(text: string, offset: number): number {
  return offset - text.lastIndexOf('\n', offset);
}

interface Token {
  readonly text: string;
  readonly start: number;
  /** Where the outermost bracket around the token, or else the token itself, starts. */
  readonly nodeStart: number;
  /** How many brackets are open after it. */
  readonly depth: number;
  readonly isCutShort: boolean;
}

function* tokensOf(source: string): Generator<Token> {
  const { CST, Lexer } = yaml.module;
  let [start, nodeStart, depth, isPlain] = [0, 0, 0, false];
  for (const text of new Lexer().lex(source)) {
    const type: string | null = isPlain ? null : CST.tokenType(text);
    if (depth === 0) nodeStart = start;
    if (type?.match(/^flow-(map|seq)-start/)) enforceLimit('nesting', ++depth);
    if (type?.match(/^flow-(map|seq)-end/)) depth = Math.max(0, depth - 1);
    if (type === 'flow-error-end') depth = 0;
    const isUnclosed = type?.endsWith('quoted-scalar') === true && !isClosed(text);
    yield { text, start, nodeStart, depth, isCutShort: type === 'flow-error-end' || isUnclosed };
    isPlain = type === 'scalar';
    if (!isPlain && type !== 'doc-mode' && type !== 'flow-error-end') start += text.length;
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
