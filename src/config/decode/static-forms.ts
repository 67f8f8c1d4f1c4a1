import { SourceFile, textOf, type Diagnostic, type Diagnostics, type Range } from '../../diagnostics/index.js';
import {
  asKeyword,
  asList,
  asTraversal,
  jsonExpression,
  parseExpression,
  type Attribute,
  type Expression,
  type Traversal,
} from '../../hcl/index.js';
import { invalidKeyword, malformedQuotedReference, notStatic, quotedWord } from '../messages/arguments.js';
import { constantString, valueRange } from './constants.js';

/** As much of a text as is names joined by dots, with literal keys in brackets. */
function referencePrefixOf(text: string): string {
  return /^\s*[\p{L}_][\p{L}\p{N}_-]*(?:\.[\p{L}_][\p{L}\p{N}_-]*|\[(?:\d+|"[^"\\$%]*")\])*\s*/u.exec(text)?.[0] ?? '';
}

/** The text of a plain quoted string in the native syntax. */
export function quotedText(expression: Expression): string | undefined {
  return expression.kind === 'template' && expression.parts.length <= 1 ? constantString(expression) : undefined;
}

/** In the JSON syntax, a string in the place of a reference holds its source text. Undefined if that is malformed. */
export function asNative(expression: Expression, diagnostics: Diagnostics): Expression | undefined {
  if (expression.kind !== 'json-string') return expression;
  const native = jsonExpression(expression);
  if (native) return { ...native, range: expression.range };
  const { range, text } = expression;
  const problems: Diagnostics = [];
  parseExpression(new SourceFile(range.file.path, text), problems);
  for (const { severity, code, summary, detail, subject } of problems) {
    diagnostics.push({ severity, code, summary, detail, subject: { ...range, start: range.start + subject.start } });
  }
  return undefined;
}

/** A list whose items are references, perhaps with computed keys. */
export function decodeNativeList(attribute: Attribute | undefined, diagnostics: Diagnostics): Expression[] {
  return decodeList(attribute?.expression, diagnostics).flatMap((item) => asNative(item, diagnostics) ?? []);
}

/** Takes off the quotes that Terraform 0.11 needed, with a warning. Undefined if what they hold is malformed. */
export function unquote(
  expression: Expression,
  kind: 'keyword' | 'reference',
  diagnostics: Diagnostics,
): Expression | undefined {
  const text = quotedText(expression);
  if (text === undefined) return expression;
  const { range } = expression;
  const validLength = referencePrefixOf(text).length;
  const traversal = validLength === text.length ? traversalInside(range, text) : undefined;
  diagnostics.push(quotedWord(kind, range, traversal && text.trim()));
  if (!traversal) diagnostics.push(describeMalformed(text, validLength, range));
  return traversal;
}

/** Its parts are placed inside the quotes, and the whole on the quoted string. */
function traversalInside(quoted: Range, text: string): Traversal | undefined {
  const traversal = asTraversal(parseExpression(new SourceFile(quoted.file.path, text), []));
  if (!traversal) return undefined;
  const offset = quoted.start + 1;
  const place = ({ start, end }: Range): Range => ({ file: quoted.file, start: offset + start, end: offset + end });
  const steps = traversal.steps.map((step) => ({ ...step, range: place(step.range) }));
  return { ...traversal, range: quoted, rootRange: place(traversal.rootRange), steps };
}

function describeMalformed(text: string, validLength: number, quoted: Range): Diagnostic {
  const from = (offset: number): Range => ({ ...quoted, start: Math.min(quoted.start + 1 + offset, quoted.end) });
  if (validLength === 0) return malformedQuotedReference('Variable name required', from(0));
  if (text[validLength] === '.') return malformedQuotedReference('Attribute name required', from(validLength + 1));
  if (text[validLength] === '[') return malformedQuotedReference('Index value required', from(validLength + 1));
  return malformedQuotedReference('Invalid character', from(validLength));
}

export function decodeList(expression: Expression | undefined, diagnostics: Diagnostics): readonly Expression[] {
  const items = expression && asList(expression);
  if (expression && !items) diagnostics.push(notStatic('list', valueRange(expression)));
  return items ?? [];
}

export function decodeTraversal(expression: Expression, diagnostics: Diagnostics): Traversal | undefined {
  const traversal = asTraversal(expression);
  if (!traversal) diagnostics.push(notStatic('reference', expression.range));
  return traversal;
}

/** References that may be in quotes, as in `depends_on`. */
export function decodeTraversals(items: readonly Expression[], diagnostics: Diagnostics): Traversal[] {
  return items.flatMap((item) => {
    const bare = unquote(item, 'reference', diagnostics);
    return (bare && decodeTraversal(bare, diagnostics)) ?? [];
  });
}

export function decodeReferenceList(attribute: Attribute | undefined, diagnostics: Diagnostics): Traversal[] {
  return decodeTraversals(decodeList(attribute?.expression, diagnostics), diagnostics);
}

export function decodeKeyword<Keyword extends string>(
  expression: Expression | undefined,
  allowed: readonly Keyword[],
  title: string,
  diagnostics: Diagnostics,
  subject = expression?.range,
): Keyword | undefined {
  if (!expression || !subject) return undefined;
  const written = asKeyword(expression);
  const keyword = allowed.find((candidate) => candidate === written);
  if (!keyword) diagnostics.push(invalidKeyword(title, written ?? textOf(expression.range), allowed, subject));
  return keyword;
}
