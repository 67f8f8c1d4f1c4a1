import { textOf, type Range } from '../../diagnostics/index.js';
import type { Layout } from '../../graph/index.js';
import { traversalsOf, type Expression, type Traversal } from '../../hcl/index.js';
import {
  identifiedAs,
  mapValues,
  objectValue,
  stringValue,
  tupleValue,
  UNKNOWN,
  type Value,
} from '../../values/index.js';
import type { Frame } from './frame.js';

/**
 * What is left of the value of code that fails, or that a failed precondition guards. Against a known state its unknowns
 * stand for the code's text and for all that it reads, so that the same failure on both sides is no change.
 */
export function failedValue(frame: Frame, code: Expression | Layout, value: Value = UNKNOWN): Value {
  if (frame.walk.state === 'unknown') return value;
  const [text, traversals] =
    'kind' in code ? [asWritten(code), traversalsOf(code)] : [writtenArguments(code), code.traversals];
  const reads = new Map(traversals.map((traversal) => [textOf(traversal.range), read(frame, traversal)]));
  return identifiedAs(value, { kind: 'form', form: 'error', args: [text, objectValue(reads)] });
}

function read(frame: Frame, traversal: Traversal): Value {
  return identifiedAs(frame.resolve(traversal, traversal, []), { kind: 'input', name: 'failed reference' });
}

function writtenArguments({ attributes, blocks }: Layout): Value {
  const nested = mapValues(blocks, (each) => tupleValue(each.written.map(({ block }) => asWritten(block))));
  return objectValue(new Map([...mapValues(attributes, ({ expression }) => asWritten(expression)), ...nested]));
}

/** The text of some code, whatever line endings its file was saved with. */
export function asWritten(code: { readonly range: Range } | undefined): Value {
  return stringValue(code ? textOf(code.range).replaceAll('\r\n', '\n') : '');
}
