import { mapChildren, numberValue, stringValue, unknownValue, withMarks } from './construct.js';
import { childValues, isContainer, isWhollyKnown } from './inspect.js';
import { types, type Type } from './type.js';
import type { Form, Term, UnknownValue, Value } from './value.js';

/** Nested templates are flattened only up to this many parts, since a chain of them can double at each link. */
const MOST_JOINED_PARTS = 256;

/** Whether the value holds an unknown that does not say what it stands for. */
export function holdsAnonymous(value: Value): boolean {
  return isContainer(value) ? value.hasAnonymous : value.kind === 'unknown' && !value.standsFor;
}

/** Records that the value stands for `term`. Each unknown inside that has no term yet gets the matching part of it. */
export function standingFor<Named extends Value>(value: Named, term: Term): Named;
export function standingFor(value: Value, term: Term): Value {
  if (!holdsAnonymous(value)) return value;
  if (value.kind === 'unknown') return { ...value, standsFor: term };
  const whole = { ...unknownValue(value.type), standsFor: term };
  return mapChildren(value, (child, step) => {
    if (term.kind === 'attribute') return standingFor(child, { ...term, path: [...term.path, step] });
    const key = typeof step === 'string' ? stringValue(step) : numberValue(step);
    return standingFor(child, { kind: 'part', of: whole, key });
  });
}

/** The result of a function, which remembers its arguments if it is not known. */
export function resultOf<Result extends Value>(name: string, args: readonly Value[], result: Result): Result {
  return isWorthATerm(result, args) ? standingFor(result, { kind: 'call', name, args }) : result;
}

/** The same for an operator or another piece of syntax. */
export function resultOfForm<Result extends Value>(form: Form, args: readonly Value[], result: Result): Result {
  return isWorthATerm(result, args) ? standingFor(result, { kind: 'form', form, args }) : result;
}

/** Rebuilding a container would be wasted on arguments that cannot be compared anyway. */
function isWorthATerm(result: Value, args: readonly Value[]): boolean {
  return holdsAnonymous(result) && !(isContainer(result) && args.some(holdsAnonymous));
}

/** Undefined for a known value, and for an unknown that does not say what it stands for. */
export function termOf(value: Value | undefined): Term | undefined {
  return value?.kind === 'unknown' ? value.standsFor : undefined;
}

/** The operands of an unknown that has this form. */
export function operandsIn(form: Form, value: Value | undefined): readonly Value[] | undefined {
  const term = termOf(value);
  return term?.kind === 'form' && term.form === form ? term.args : undefined;
}

/** Stands for which elements an unknown collection has, whatever is in them. */
export function keysOfUnknown(collection: Value): Value {
  return collection.kind === 'unknown'
    ? resultOfForm('each.key', [collection], unknownValue(types.dynamic))
    : collection;
}

/** An attribute or element of an unknown. It is `untilApply` if the whole is. */
export function partOfUnknown(whole: UnknownValue, key: Value, type: Type): UnknownValue {
  const part = unknownValue(type);
  const { untilApply } = whole;
  const standsFor = whole.standsFor && ({ kind: 'part', of: whole, key } as const);
  return untilApply || standsFor ? { ...part, untilApply, standsFor } : part;
}

/** Joins adjacent text, so that the same string gets the same term however it was split between locals. */
export function templateTerm(pieces: readonly Value[]): Term {
  const parts: Value[] = [];
  for (const piece of pieces) {
    for (const part of partsOfTemplate(piece)) {
      const last = parts.at(-1);
      if (part.kind === 'string' && last?.kind === 'string') {
        parts[parts.length - 1] = withMarks(stringValue(last.value + part.value), last.marks | part.marks);
      } else if (part.kind !== 'string' || part.value !== '') {
        parts.push(part);
      }
    }
  }
  return { kind: 'template', parts };
}

function partsOfTemplate(piece: Value): readonly Value[] {
  const term = termOf(piece);
  if (term?.kind !== 'template' || term.parts.length > MOST_JOINED_PARTS) return [piece];
  return term.parts.map((part) => withMarks(part, piece.marks));
}

/** The values that a term is made of. */
export function operandsOf(term: Term): readonly Value[] {
  if (term.kind === 'part') return [term.of, term.key];
  if (term.kind === 'template') return term.parts;
  return 'args' in term ? term.args : [];
}

/** Each term that the unknowns of a value rest on, however indirectly, once. */
export function* termsIn(value: Value): Iterable<Term> {
  // The set grows while it is walked. A chain of references makes a term too deep to recurse into.
  const values = new Set([value]);
  for (const next of values) {
    const term = termOf(next);
    if (term) yield term;
    for (const part of term ? operandsOf(term) : childValues(next)) if (!isWhollyKnown(part)) values.add(part);
  }
}
