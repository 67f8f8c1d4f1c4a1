import { isUtf8 } from 'node:buffer';
import {
  hasTooMuchPunctuation,
  limitExceeded,
  LIMITS,
  SourceFile,
  startOf,
  type Diagnostic,
  type Diagnostics,
} from '../../diagnostics/index.js';
import type { Expression, JsonString } from '../ast.js';
import { emptyBody, type Body } from '../body/index.js';
import { childrenOf } from './children.js';
import { concealmentOf } from './concealed.js';
import { Cursor, ParseFailure } from './cursor.js';
import { readExpression, withinDepthLimit } from './expressions.js';
import { parseJsonFile } from './json-file.js';
import { commentPastCarriageReturn, concealedFile, faultyToken, PROBLEMS, savedAsUtf16 } from './messages.js';
import { parseNativeFile } from './native-file.js';
import { errorToShow } from './recovery.js';
import { readWholeTemplate } from './templates.js';
import { inputOf, isFaultyToken, type Input } from './tokens.js';

export interface ParsedFile {
  readonly file: SourceFile;
  readonly body: Body;
  /** If so, the body may lack things that the file was meant to declare. */
  readonly hasSyntaxErrors: boolean;
  /** The file is too large, in UTF-16 or concealed, so not even a search of its text can tell what it declares. */
  readonly isIllegible: boolean;
  /** The functions that it calls, for `prepareFunctions`. */
  readonly functionNames: ReadonlySet<string>;
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * Discovery, the loader and the format check read the same files, and the host hands each of them the same bytes. Only the
 * first files are kept: over a large repository, collecting trees that have grown old costs more than parsing again.
 */
const kept = new WeakMap<Uint8Array, { parsed: ParsedFile; problems: Diagnostics }>();
let bytesLeftToKeep = 1024 * 1024;

/** Parses a file: in the JSON syntax when its name ends in `.json`, else in the native one. The bytes must not change. */
export function parseFile(path: string, bytes: Uint8Array, diagnostics: Diagnostics, isPrivate = false): ParsedFile {
  let known = kept.get(bytes);
  if (known?.parsed.file.path !== path || known.parsed.file.isPrivate !== isPrivate) {
    const problems: Diagnostics = [];
    known = { parsed: parseAfresh(path, bytes, problems, isPrivate), problems };
    bytesLeftToKeep -= bytes.length;
    if (bytesLeftToKeep >= 0) kept.set(bytes, known);
  }
  for (const problem of known.problems) diagnostics.push(problem);
  return known.parsed;
}

function parseAfresh(path: string, bytes: Uint8Array, diagnostics: Diagnostics, isPrivate: boolean): ParsedFile {
  const file = new SourceFile(path, decoder.decode(bytes), isPrivate);
  const functionNames = new Set<string>();
  const illegible = (problem: Diagnostic): ParsedFile => {
    diagnostics.push(problem);
    const { subject } = problem;
    return { file: subject.file, body: emptyBody(subject), hasSyntaxErrors: true, isIllegible: true, functionNames };
  };
  const unreadable = unreadableFileError(file, bytes);
  if (unreadable) return illegible(unreadable);
  const start = file.contentStart;
  const errors: Diagnostics = [];
  const body = path.endsWith('.json')
    ? (parseJsonFile(file, start, errors) ?? emptyBody({ file, start, end: start }))
    : parseNativeFile({ ...inputOf(file), misencoded: !isUtf8(bytes), functionNames }, start, errors);
  const hasSyntaxErrors = errors.length > 0;
  const concealment = hasSyntaxErrors ? concealmentOf(bytes) : undefined;
  if (concealment !== undefined) return illegible(concealedFile(concealment, startOf(path)));
  for (const problem of errors) diagnostics.push(problem);
  if (body.kind === 'json') gatherJsonCalls(body.value, functionNames);
  else if (!hasSyntaxErrors) warnOfHiddenLines(file, diagnostics);
  return { file, body, hasSyntaxErrors, isIllegible: hasSyntaxErrors && file.text.includes('\0'), functionNames };
}

/** In a file that parses, a lone carriage return can only be inside a comment. */
function warnOfHiddenLines(file: SourceFile, diagnostics: Diagnostics): void {
  const end = file.text.search(/\r[^\r\n]/);
  if (end < 0) return;
  const lineStart = file.lineStart(file.lineAt(end));
  const column = file.text.slice(lineStart, end).search(/#|\/\//);
  if (column >= 0) diagnostics.push(commentPastCarriageReturn({ file, start: lineStart + column, end }));
}

function gatherJsonCalls(root: Expression, names: Set<string>): void {
  const queue = [root];
  for (const expression of queue) {
    if (expression.kind === 'call') names.add(expression.name);
    if (expression.kind === 'json-string' && expression.text.includes('(')) queue.push(jsonTemplate(expression, []));
    for (const child of childrenOf(expression)) queue.push(child);
  }
}

function unreadableFileError({ path, text }: SourceFile, bytes: Uint8Array): Diagnostic | undefined {
  const subject = startOf(path);
  if (bytes.length > LIMITS.fileSize.most) return limitExceeded('fileSize', subject);
  if (hasTooMuchPunctuation('punctuation', text)) return limitExceeded('punctuation', subject);
  const [first, second] = bytes;
  const hasUtf16Mark = (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
  return hasUtf16Mark ? savedAsUtf16(subject) : undefined;
}

/** Parses text that is one expression, such as the value of `--var`. */
export function parseExpression(file: SourceFile, diagnostics: Diagnostics): Expression {
  return parseAlone(inputOf(file), file.contentStart, 'expression', diagnostics);
}

/** Parses text that is one template, such as the file of `templatefile`. */
export function parseTemplate(file: SourceFile, diagnostics: Diagnostics): Expression {
  if (!hasTooMuchPunctuation('punctuation', file.text)) {
    return parseAlone(inputOf(file), file.contentStart, 'template', diagnostics);
  }
  const range = { file, start: 0, end: 0 };
  diagnostics.push(limitExceeded('punctuation', range));
  return { kind: 'invalid', range };
}

function parseAlone(
  input: Input,
  position: number,
  form: 'expression' | 'template',
  diagnostics: Diagnostics,
): Expression {
  const cursor = new Cursor(input, position, form === 'template');
  try {
    const expression = withinDepthLimit(
      form === 'template' ? readWholeTemplate(cursor, readExpression) : readWholeExpression(cursor),
    );
    if (cursor.recoverableErrors.length === 0) return expression;
  } catch (thrown) {
    if (!(thrown instanceof ParseFailure)) throw thrown;
    const token = cursor.peek();
    const fault = isFaultyToken(token) ? faultyToken(token, cursor.range) : undefined;
    cursor.recoverableErrors.push(errorToShow(thrown.diagnostic, fault));
  }
  for (const problem of cursor.recoverableErrors) diagnostics.push(problem);
  return { kind: 'invalid', range: cursor.between(input.offset, input.offset + input.text.length) };
}

function readWholeExpression(cursor: Cursor): Expression {
  cursor.enter('skip');
  const expression = readExpression(cursor);
  cursor.expect('end', PROBLEMS.extraAfterExpression);
  return expression;
}

interface ParsedString {
  readonly expression: Expression;
  readonly problems: Diagnostics;
}

const parsedStrings = {
  template: new WeakMap<JsonString, ParsedString>(),
  expression: new WeakMap<JsonString, ParsedString>(),
};

/** As in the reference tools, a place inside the string is counted as if it had no escapes. */
function parseJsonString(string: JsonString, form: 'expression' | 'template'): ParsedString {
  let parsed = parsedStrings[form].get(string);
  if (!parsed) {
    // They count an expression from the opening quote, and a template from the character after it.
    const offset = string.range.start + (form === 'template' ? 1 : 0);
    const input = { file: string.range.file, text: string.text, offset, misencoded: false };
    const problems: Diagnostics = [];
    parsed = { expression: parseAlone(input, 0, form, problems), problems };
    parsedStrings[form].set(string, parsed);
  }
  return parsed;
}

/** A JSON string read as a template, which is its meaning wherever references are allowed. */
export function jsonTemplate(string: JsonString, diagnostics: Diagnostics): Expression {
  const { expression, problems } = parseJsonString(string, 'template');
  for (const problem of problems) diagnostics.push(problem);
  return expression;
}

/** A JSON string read as a native expression, as for a type or an address; nothing when it is not one. */
export function jsonExpression(string: JsonString): Expression | undefined {
  const { expression, problems } = parseJsonString(string, 'expression');
  return problems.length === 0 ? expression : undefined;
}
