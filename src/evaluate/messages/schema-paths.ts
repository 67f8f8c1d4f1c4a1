import { error, quote, suggest, textOf, warning, type Diagnostic, type Range } from '../../diagnostics/index.js';

export function noSuchAttribute(owner: string, name: string, known: Iterable<string>, subject: Range): Diagnostic {
  const { hint, fix } = suggest(name, known, subject);
  const detail = `${owner} has no attribute or block named ${quote(name)}.${hint}`;
  return error('unsupported-attribute', 'Unsupported attribute', detail, subject, { fix });
}

export function indexIntoBlock(owner: string, subject: Range): Diagnostic {
  const detail = `${owner} is a single object. Read its attributes with a dot, and no brackets.`;
  return error('invalid-index', 'Invalid index operation', detail, subject);
}

export function indexIntoBlockSet(type: string, subject: Range): Diagnostic {
  const detail = `The ${quote(type)} blocks make a set, whose members have no position. Use a "for" expression or one() on it.`;
  return error('invalid-index', 'Cannot index a set value', detail, subject);
}

export function attributeOfBlockList(type: string, atMostOne: boolean, subject: Range): Diagnostic {
  const edits = [{ range: { ...subject, end: subject.start }, text: '[0]' }];
  const fix = { description: `Read the first ${quote(type)} block`, edits, automatic: atMostOne };
  const detail = `The ${quote(type)} blocks make a list. Say which one is meant, as in ${type}[0]${textOf(subject)}.`;
  return error('unsupported-attribute', 'Invalid operation', detail, subject, { fix });
}

export function deprecatedAttribute(owner: string, name: string, advice: string, subject: Range): Diagnostic {
  return warning('deprecated', 'Deprecated attribute', `${owner}.${name} is deprecated. ${advice}`.trim(), subject);
}

export function redundantIgnore(path: Range, subject: Range): Diagnostic {
  const detail = `Only the provider sets ${textOf(path)}, so there is no change to ignore. Take it out of ignore_changes.`;
  const related = [{ message: 'It is listed here', range: path }];
  return warning('redundant-ignore-changes', 'Redundant ignore_changes element', detail, subject, { related });
}
