import { enforceLimit } from '../../diagnostics/index.js';
import {
  convert,
  isSequence,
  MARK,
  normalizeText,
  resultOfForm,
  safePrefix,
  standingFor,
  stringValue,
  templateTerm,
  types,
  unknownValue,
  withMarks,
  type Marks,
  type Value,
} from '../../values/index.js';
import type { Template, TemplateLoop } from '../ast.js';
import type { Evaluation } from '../scope.js';
import { valueOf } from './evaluation.js';
import { invalidInterpolation } from './messages/expressions.js';
import type { Work } from './work.js';

const LONGEST_PREFIX = 128;

export function evaluateTemplate({ parts }: Template, evaluation: Evaluation): Value {
  const [first] = parts;
  if (parts.length === 1 && first?.kind === 'literal' && first.value.kind === 'string') return first.value;
  return join(
    parts.map((part) => {
      const value = valueOf(part, evaluation);
      const text = value.kind === 'unknown' ? value : convert(value, types.string);
      if (text.kind !== 'failure' && text.kind !== 'null') return text;
      evaluation.diagnostics.push(invalidInterpolation(value, part.range));
      return unknownValue(types.string);
    }),
    evaluation.work,
  );
}

/** Each iteration of the loop is a template itself, so it has already given a string or an unknown. */
export function evaluateTemplateLoop({ loop }: TemplateLoop, evaluation: Evaluation): Value {
  const iterations = valueOf(loop, evaluation);
  const joined = join(isSequence(iterations) ? iterations.items : [iterations], evaluation.work);
  return joined.kind === 'unknown'
    ? resultOfForm('template-loop', [iterations], unknownValue(types.string))
    : withMarks(joined, iterations.marks);
}

/** When a piece is unknown, the text before it is still known to start the result. */
function join(pieces: readonly Value[], work: Work): Value {
  let text = '';
  let known = true;
  let marks: Marks = MARK.none;
  for (const piece of pieces) {
    marks |= piece.marks;
    if (piece.kind !== 'string') known = false;
    else if (known) text += piece.value;
    enforceLimit('stringLength', text.length);
  }
  if (known) return work.spendOnText(withMarks(stringValue(text), marks));
  const prefix = safePrefix(normalizeText(text.slice(0, LONGEST_PREFIX)));
  return withMarks(standingFor(unknownValue(types.string, { notNull: true, prefix }), templateTerm(pieces)), marks);
}
