import {
  didYouMean,
  error,
  listOf,
  quote,
  startOf,
  type Diagnostic,
  type Range,
  type Unchecked,
} from '../../diagnostics/index.js';
import type { Traversal } from '../../hcl/index.js';
import { nameOf } from '../../host/index.js';
import { aType, type Value } from '../../values/index.js';

export function wrongKind(argument: string, wanted: string, value: Value, subject: Range): Diagnostic {
  const detail = `${quote(argument)} takes ${wanted}, but this is ${value.kind === 'null' ? 'null' : aType(value.type)}.`;
  return error('invalid-tfwalk-file', `Invalid ${argument} argument`, detail, subject);
}

export function unknownCode(code: string, codes: Iterable<string>, subject: Range): Diagnostic {
  const advice = didYouMean(code, codes) || ' A code is what a finding shows in brackets after its title.';
  return error('invalid-tfwalk-file', 'Unknown code', `There is no code ${quote(code)} to ignore.${advice}`, subject);
}

export function unknownCheck(name: string, checks: readonly string[], subject: Range): Diagnostic {
  const detail = `There is no check ${quote(name)}. The checks are ${listOf(checks.map(quote))}.`;
  return error('invalid-tfwalk-file', 'Unknown check', detail, subject);
}

export function duplicateName(name: string, root: string, subject: Range, first: Range): Diagnostic {
  const detail = `${quote(root)} already has a deployment named ${quote(name)}. Give each a name of its own, such as each.key.`;
  const related = first === subject ? [] : [{ message: 'The first one is named here.', range: first }];
  return error('invalid-tfwalk-file', 'Duplicate deployment', detail, subject, { related });
}

export function unknownName({ root, rootRange }: Traversal, names: readonly string[]): Diagnostic {
  const known = names.length > 0 ? `Only ${listOf(names.map(quote))} can be read here.` : 'No names can be read here.';
  const advice =
    root === 'each' ? ' "each" needs a for_each argument in its deployment block.' : didYouMean(root, names);
  return error('invalid-reference', 'Invalid reference', `There is no ${quote(root)}. ${known}${advice}`, rootRange);
}

export function notKnown(argument: string, subject: Range): Unchecked {
  const reason =
    'Its value is not known. It may not depend on the time, on a secret, or on a file that git ignores or that lies outside the repository.';
  return { what: `What ${quote(argument)} declares`, reason, subject, failed: false };
}

export function unreadableConfig(path: string): Diagnostic {
  const detail = `${nameOf(path)} cannot be read. It must be a file, and not a link to one that git ignores or that lies outside the repository.`;
  return error('unreadable-file', 'Failed to read file', detail, startOf(path));
}
