import type { CST, Document, ParsedNode } from 'yaml';
import { enforceLimit } from '../diagnostics/index.js';
import { FunctionError } from '../values/index.js';
import { yaml } from './libraries.js';
import { toStandardYaml, withPlainLineBreaks } from './yaml-leniency.js';
import { firstRefusal } from './yaml-strictness.js';

/** A second `...` ends no further document. */
const REPEATED_END = /(?<=^\.\.\.\n)\.\.\.(?:\n|$)/gm;
const CONTROL_CHARACTER = /(?![\t\n])\p{Cc}/u;

export interface YamlDocument {
  readonly root: ParsedNode | null;
  /** The text that the nodes' ranges point into. */
  readonly text: string;
}

/** Parses the one document that the text must hold. Every scalar is left a string. */
export function parseYaml(given: string): YamlDocument {
  const lines = given.replace(/^\ufeff/, '').replace(/\r\n?|\x85/g, '\n');
  const text = withPlainLineBreaks(lines).replace(REPEATED_END, '');
  const control = text.search(CONTROL_CHARACTER);
  if (control >= 0) throw invalidYaml(text, control, 'it holds a control character');
  const documents = documentsIn(text);
  if (documents.every(({ errors }) => errors.length === 0)) return onlyOne(documents, text);
  const standard = toStandardYaml(text);
  return onlyOne(documentsIn(standard), standard);
}

function documentsIn(text: string): readonly Document.Parsed[] {
  const composer = new yaml.module.Composer({ schema: 'failsafe', strict: false, uniqueKeys: false });
  return [...composer.compose(syntaxOf(text))];
}

/** The library composes by recursion, so depth is checked while it parses. */
function* syntaxOf(text: string): Generator<CST.Token> {
  const parser = new yaml.module.Parser();
  for (const lexeme of new yaml.module.Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document, and the scalar at hand.
    enforceLimit('nesting', parser.stack.length - 2);
  }
  yield* parser.end();
}

function onlyOne([document, second]: readonly Document.Parsed[], text: string): YamlDocument {
  if (!document) throw new FunctionError('the text holds no YAML document; write --- or {} for an empty one');
  const [problem] = document.errors;
  if (problem) throw invalidYaml(text, problem.pos[0], problem.message);
  const refusal = firstRefusal(text);
  if (refusal) throw invalidYaml(text, refusal.offset, refusal.problem);
  if (second) throw new FunctionError('the text holds more than one YAML document; split it at each --- first');
  return { root: document.contents, text };
}

export function invalidYaml(text: string, offset: number, problem: string): FunctionError {
  return new FunctionError(
    `line ${text.slice(0, offset).split('\n').length} of the YAML text is not valid: ${problem}`,
  );
}
