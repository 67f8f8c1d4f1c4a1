import { error, listOf, quote, type Diagnostic, type Range } from '../../diagnostics/index.js';

export function badLimit(subject: Range): Diagnostic {
  return error(
    'invalid-meta-argument',
    'Invalid limit argument',
    'A limit is a whole number that is not negative.',
    subject,
  );
}

export function nullListArgument(name: string, subject: Range): Diagnostic {
  return error(
    'null-value',
    `Invalid "${name}" argument`,
    `${quote(name)} cannot be null. Give it a value, or remove it.`,
    subject,
  );
}

export function missingListConfig(required: readonly string[], subject: Range): Diagnostic {
  const detail = `This kind of list needs a config block that sets ${listOf(required.map(quote))}.`;
  return error('missing-block', 'Missing config block', detail, subject);
}

export function badListAttribute(address: string, subject: Range): Diagnostic {
  return error(
    'unsupported-attribute',
    'Invalid list resource traversal',
    `What a list finds is in ${address}.data.`,
    subject,
  );
}
