import {
  childAt,
  convert,
  deepMarks,
  isMapping,
  MARK,
  tupleValue,
  types,
  unknownValue,
  withMarks,
  type Marks,
  type Value,
} from '../../values/index.js';
import type { PolicySurroundings } from './functions.js';

export interface Candidate {
  readonly attrs: Value;
  /** False when there may be none of it, or many. */
  readonly certain: boolean;
}

/**
 * What `core::getresources` gives. Where a candidate may or may not match, or there may be others, the result is a list
 * of which only the least length is known. So "at least one" can still hold.
 */
export function selectMatching(
  candidates: readonly Candidate[],
  filter: Value,
  { areEqual, mayBeMore }: Pick<PolicySurroundings, 'areEqual'> & { readonly mayBeMore: boolean },
): Value {
  // Whether something matches reveals a little of the value that it was compared with.
  let marks: Marks = MARK.none;
  const matches = (value: Value | undefined, wanted: Value): boolean | undefined => {
    if (!value) return wanted.kind === 'null';
    if (!isMapping(wanted) || value.kind === 'null') {
      marks |= deepMarks(value) & MARK.private;
      const converted = convert(wanted, value.type);
      return converted.kind !== 'failure' && areEqual(value, converted);
    }
    if (value.kind === 'unknown') return wanted.entries.size === 0 ? true : undefined;
    marks |= value.marks & MARK.private;
    const verdicts = Array.from(wanted.entries, ([name, part]) => matches(childAt(value, name), part));
    return verdicts.includes(false) ? false : verdicts.includes(undefined) ? undefined : true;
  };
  const found: Value[] = [];
  let isOpen = mayBeMore;
  for (const { attrs, certain } of candidates) {
    const verdict = matches(attrs, filter);
    if (verdict && certain) found.push(attrs);
    else if (verdict !== false) isOpen = true;
  }
  const open = unknownValue(types.list(types.dynamic), { notNull: true, minLength: found.length });
  return withMarks(isOpen ? open : tupleValue(found), marks);
}
