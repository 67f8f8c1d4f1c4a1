import { error, quote, type Diagnostic, type Range } from '../../diagnostics/index.js';

export function incompleteReference(form: string, subject: Range): Diagnostic {
  return error('invalid-reference', 'Invalid reference', `Write this reference as ${form}.`, subject);
}

export function bareName(name: string, subject: Range): Diagnostic {
  const detail = `${quote(name)} alone refers to nothing. Put it in quotes if it is text, or write var.${name}, local.${name} or a resource's TYPE.NAME.`;
  return error('invalid-reference', 'Invalid reference', detail, subject);
}

export function reservedSymbol(name: string, subject: Range): Diagnostic {
  const detail = `The language keeps ${quote(name)} for later use. If it is a resource type, write resource.${name}.NAME.`;
  return error('invalid-reference', 'Reserved symbol name', detail, subject);
}

export function invalidInstanceKey(subject: Range): Diagnostic {
  return error('invalid-reference', 'Invalid index key', 'An instance key is a string or a whole number.', subject);
}
