import { groupBy, shortened } from '../diagnostics/index.js';
import { writeValue } from '../hcl/index.js';
import { childAt, identityOf, isAbsent, isMapping, nullValue, type Value } from '../values/index.js';

/** An element that is added, removed or edited. `step` names it in a path. */
export interface ElementPair {
  readonly step: string;
  readonly before: Value | undefined;
  readonly after: Value | undefined;
}

/** The attributes by which people know one block of a list from another. */
const NAMES = ['name', 'Name', 'Sid', 'sid', 'key', 'id', 'rule_no', 'from_port', 'device_name', 'role', 'type'];
/** Past this, elements are paired in their order. */
const MOST_PAIRS = 2500;

/** Leaves out the elements that both lists have, and pairs each of the others with the one that it is most like. */
export function changedElements(
  before: readonly Value[],
  after: readonly Value[],
  isSame: (a: Value, b: Value) => boolean,
): ElementPair[] {
  const [gone, added] = [without(before, after), without(after, before)];
  const isSmall = gone.length * added.length <= MOST_PAIRS;
  const candidates = gone.flatMap((was, at) =>
    (isSmall ? added : added.slice(at, at + 1)).map((is) => ({ was, is, score: likeness(was, is, isSame) })),
  );
  const isOnlyOne = before.length === 1 && after.length === 1;
  const partners = new Map<Element, Element>();
  const paired = new Set<Element>();
  for (const { was, is, score } of candidates.sort((a, b) => b.score - a.score)) {
    if (partners.has(is) || paired.has(was) || (score <= 0 && !isOnlyOne)) continue;
    partners.set(is, was);
    paired.add(was);
  }
  const stepOf = ({ value, index }: Element): string => (isOnlyOne ? undefined : nameOf(value)) ?? `[${index}]`;
  const edits = added.map((is) => ({ step: stepOf(is), before: partners.get(is)?.value, after: is.value }));
  return [
    ...gone
      .filter((was) => !paired.has(was))
      .map((was) => ({ step: stepOf(was), before: was.value, after: undefined })),
    ...edits,
  ];
}

interface Element {
  readonly value: Value;
  readonly index: number;
}

/** Each of `others` cancels one element. */
function without(elements: readonly Value[], others: readonly Value[]): Element[] {
  const left = groupBy(others, (other) => identityOf(other));
  left.delete(undefined);
  return elements.flatMap((value, index) => (left.get(identityOf(value))?.pop() ? [] : { value, index }));
}

/** Above zero for two that may well be one element before and after an edit. */
function likeness(was: Element, is: Element, isSame: (a: Value, b: Value) => boolean): number {
  const samePlace = was.index === is.index ? 0.5 : 0;
  if (!isMapping(was.value) || !isMapping(is.value)) return samePlace;
  const [name, other] = [nameOf(was.value), nameOf(is.value)];
  const parts = [...is.value.entries].filter(([, part]) => !isAbsent(part));
  const shared = parts.filter(([key, part]) => isSame(childAt(was.value, key) ?? nullValue(), part)).length;
  if (name === other) return shared + samePlace + (name === undefined ? 0 : parts.length);
  return 2 * shared > parts.length ? shared + samePlace : 0;
}

function nameOf(element: Value): string | undefined {
  for (const name of isMapping(element) ? NAMES : []) {
    const value = childAt(element, name);
    if (value?.kind === 'number' || (value?.kind === 'string' && value.value !== '')) {
      return `[${name}=${shortened(writeValue(value), 60)}]`;
    }
  }
  return undefined;
}
