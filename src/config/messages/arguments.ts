import { error, listOf, quote, suggest, warning, type Diagnostic, type Range } from '../../diagnostics/index.js';

export function unsuitableValue(wanted: string, subject: Range, title = 'Unsuitable value type'): Diagnostic {
  return error('not-constant', title, `This argument needs ${wanted} that is known from the files alone.`, subject);
}

const STATIC_FORMS = {
  list: 'a list in square brackets',
  map: 'a map in braces',
  reference: 'one plain reference, with no quotes, operators, calls or computed keys',
};

export function notStatic(form: keyof typeof STATIC_FORMS, subject: Range, title = 'Invalid expression'): Diagnostic {
  const detail = `This is read as it is written, not evaluated. Write ${STATIC_FORMS[form]}.`;
  return error('invalid-static-expression', title, detail, subject);
}

export function quotedWord(kind: 'keyword' | 'reference', subject: Range, bare: string | undefined): Diagnostic {
  const title = kind === 'keyword' ? 'Quoted keywords are deprecated' : 'Quoted references are deprecated';
  const detail = `Quotes around a ${kind} date from Terraform 0.11. Remove them.`;
  if (bare === undefined) return warning('deprecated-syntax', title, detail, subject);
  const fix = { description: 'Remove the quotes', edits: [{ range: subject, text: bare }], automatic: true };
  return warning('deprecated-syntax', title, detail, subject, { fix });
}

export function malformedQuotedReference(title: string, subject: Range): Diagnostic {
  const detail = 'The text in these quotes is not a reference. Write names joined by dots, with any key in brackets.';
  return error('invalid-reference', title, detail, subject);
}

export function invalidKeyword(title: string, written: string, allowed: readonly string[], subject: Range): Diagnostic {
  const { hint, fix } = suggest(written, allowed, subject);
  return error('invalid-keyword', title, `Write ${listOf(allowed, 'or')} here, without quotes.${hint}`, subject, {
    fix,
  });
}

export function invalidConstraint(text: string | undefined, subject: Range): Diagnostic {
  const problem =
    text === undefined ? 'A version constraint is a plain string' : `${quote(text)} is not a version constraint`;
  const detail = `${problem}. Write something like "~> 1.2" or ">= 1.2.0, < 2.0.0".`;
  return error('invalid-version-constraint', 'Invalid version constraint', detail, subject);
}
