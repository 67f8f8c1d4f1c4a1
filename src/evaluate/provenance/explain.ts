import { contains, textOf, type Diagnostic, type Range, type ValueNote } from '../../diagnostics/index.js';
import { childrenOf, traversalsOf, type Expression, type Traversal } from '../../hcl/index.js';
import { describeValue, holdsUnknownToUs, type Value } from '../../values/index.js';
import type { WalkDiagnostic } from '../result.js';
import type { Frame } from '../scope/frame.js';
import { certaintyOf } from './certainty.js';
import { originsOf } from './origins.js';

const MOST_VALUES = 6;
const ONLY_IF_IT_EXISTS = ' A plan fails on it only if there are instances here, which the files do not tell.';

interface Involved {
  readonly traversal: Traversal;
  readonly text: string;
  readonly value: Value;
}

/**
 * Adds what the walk knows of a problem: the values involved, where they were written, the instance and the set.
 * Gives nothing for one that may well come only from what we do not know.
 */
export function explain(
  diagnostic: WalkDiagnostic,
  frame: Frame,
  cause: Expression | undefined,
): WalkDiagnostic | undefined {
  const { walk, context } = frame;
  const involved = cause && valuesAt(frame, cause, diagnostic.subject);
  const known = involved?.filter(({ value }) => value.kind !== 'unknown') ?? [];
  const values = known.slice(0, MOST_VALUES).map(({ text, value }): ValueNote => {
    return { traversal: text, statement: `is ${describeValue(value)}` };
  });
  if (!walk.planning) return values.length > 0 ? { ...diagnostic, values } : diagnostic;
  const readsUnknownToUs = (): boolean =>
    cause !== undefined && traversalsOf(cause).some((each) => holdsUnknownToUs(readable(frame, each).value));
  const certainty = certaintyOf(diagnostic, frame, { involved, readsUnknownToUs });
  if (certainty === 'unfounded') return undefined;
  const origins = originsOf(
    frame,
    known.map(({ traversal }) => traversal),
  );
  return {
    ...diagnostic,
    ...(certainty === 'if-instances' && { severity: 'warning', detail: diagnostic.detail + ONLY_IF_IT_EXISTS }),
    stage: 'plan',
    values,
    related: [...(diagnostic.related ?? []), ...origins.filter(({ range }) => !contains(range, diagnostic.subject))],
    instances: [context.address],
  };
}

/** The values that the smallest part of `cause` around the subject refers to. */
function valuesAt(frame: Frame, cause: Expression, subject: Range): Involved[] {
  const free = traversalsOf(cause);
  const enclosing = [cause];
  for (const expression of enclosing) {
    const inner = childrenOf(expression).find(({ range }) => contains(range, subject));
    if (inner) enclosing.push(inner);
  }
  const within = ({ range }: Expression): Traversal[] => free.filter((each) => contains(range, each.range));
  const traversals = enclosing.map(within).findLast((found) => found.length > 0) ?? [];
  const distinct = new Map(traversals.map((traversal) => readable(frame, traversal)).map((each) => [each.text, each]));
  return [...distinct.values()];
}

/** The longest start of a traversal that can be read: for a missing key, the map that lacks it. */
function readable(frame: Frame, whole: Traversal): Involved {
  for (let traversal = whole; ;) {
    const problems: Diagnostic[] = [];
    const value = frame.resolve(traversal, problems);
    const steps = traversal.steps.slice(0, -1);
    const last = steps.at(-1);
    if (problems.length === 0 || !last) return { traversal, text: textOf(traversal.range), value };
    traversal = { ...traversal, steps, range: { ...traversal.range, end: last.range.end } };
  }
}
