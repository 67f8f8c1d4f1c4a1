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

/** Adds the values that took part in a problem. */
export function withValues(frame: Frame, diagnostic: WalkDiagnostic, cause: Expression | undefined): WalkDiagnostic {
  const values = notesOf(cause ? valuesAt(frame, cause, diagnostic.subject) : []);
  return values.length > 0 ? { ...diagnostic, values } : diagnostic;
}

/** Also adds where they were written and the instance, and weighs how sure it is that a real plan meets the problem. */
export function explainInPlan(
  frame: Frame,
  diagnostic: WalkDiagnostic,
  cause: Expression | undefined,
): WalkDiagnostic | undefined {
  const involved = cause && valuesAt(frame, cause, diagnostic.subject);
  const readsUnknownToUs = (): boolean =>
    cause !== undefined && traversalsOf(cause).some((each) => holdsUnknownToUs(readable(frame, each, cause).value));
  const certainty = certaintyOf(diagnostic, frame, { involved, readsUnknownToUs });
  if (certainty === 'unfounded') return undefined;
  const known = involved?.filter(isKnown).map(({ traversal }) => traversal) ?? [];
  const origins = originsOf(frame, known).filter(({ range }) => !contains(range, diagnostic.subject));
  return {
    ...diagnostic,
    ...(certainty === 'if-instances' && { severity: 'warning', detail: diagnostic.detail + ONLY_IF_IT_EXISTS }),
    stage: 'plan',
    values: notesOf(involved ?? []),
    related: [...(diagnostic.related ?? []), ...origins],
    instances: [frame.context.address],
  };
}

function isKnown({ value }: Involved): boolean {
  return value.kind !== 'unknown';
}

function notesOf(involved: readonly Involved[]): ValueNote[] {
  const shown = involved.filter(isKnown).slice(0, MOST_VALUES);
  return shown.map(({ text, value }) => ({ traversal: text, statement: `is ${describeValue(value)}` }));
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
  const distinct = new Map(
    traversals.map((traversal) => readable(frame, traversal, cause)).map((each) => [each.text, each]),
  );
  return [...distinct.values()];
}

/** The longest start of a traversal that can be read: for a missing key, the map that lacks it. */
function readable(frame: Frame, whole: Traversal, cause: Expression): Involved {
  for (let traversal = whole; ;) {
    const problems: Diagnostic[] = [];
    const value = frame.resolve(traversal, cause, problems);
    const steps = traversal.steps.slice(0, -1);
    const last = steps.at(-1);
    if (problems.length === 0 || !last) return { traversal, text: textOf(traversal.range), value };
    traversal = { ...traversal, steps, range: { ...traversal.range, end: last.range.end } };
  }
}
