import { contains, isError, textOf, type Diagnostic, type Range, type ValueNote } from '../diagnostics/index.js';
import { childrenOf, traversalsOf, type Expression, type Traversal } from '../hcl/index.js';
import { describeValue, isContainer, num, type Value } from '../values/index.js';
import type { Frame } from './frame.js';
import { originsOf } from './origins.js';

const MOST_VALUES = 6;
const ONLY_IF_IT_EXISTS = ' This matters only if the block has instances, which cannot be told from the files.';

interface Involved {
  readonly traversal: Traversal;
  readonly text: string;
  readonly value: Value;
}

/** Adds what the walk knows of a problem: the values involved, where they were written, the instance and the set. */
export function explain(diagnostic: Diagnostic, frame: Frame, cause: Expression | undefined): Diagnostic {
  const { walk, context } = frame;
  const involved = cause ? valuesAt(frame, cause, diagnostic.subject) : [];
  const values = involved.slice(0, MOST_VALUES).map(({ text, value }): ValueNote => {
    return { traversal: text, statement: `is ${describeValue(value)}` };
  });
  if (!walk.planning) return values.length > 0 ? { ...diagnostic, values } : diagnostic;
  const origins = originsOf(
    frame,
    involved.map(({ traversal }) => traversal),
  );
  const { variableSet } = walk.inputs;
  const doubtful = !context.certain && isError(diagnostic) && mayBeSwitchedOff(diagnostic, involved, cause);
  return {
    ...diagnostic,
    ...(doubtful && { severity: 'warning', detail: diagnostic.detail + ONLY_IF_IT_EXISTS }),
    stage: 'plan',
    values,
    related: [...(diagnostic.related ?? []), ...origins.filter(({ range }) => !contains(range, diagnostic.subject))],
    instances: [context.address],
    variableSets: variableSet ? [variableSet.name] : [],
  };
}

/** A value that is null or empty is often so because the block that needs it is switched off. A wrong one is wrong anyway. */
function mayBeSwitchedOff({ code }: Diagnostic, involved: readonly Involved[], cause: Expression | undefined): boolean {
  return involved.some(({ value }) => isBlank(value)) || (code === 'provider-validation' && !cause);
}

function isBlank(value: Value): boolean {
  if (isContainer(value)) return value.size === 0;
  if (value.kind === 'number') return num.sign(value.value) === 0;
  return value.kind === 'null' || (value.kind !== 'unknown' && !value.value);
}

/** The known values that the smallest part of `cause` around the subject refers to. */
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
  return [...distinct.values()].filter(({ value }) => value.kind !== 'unknown');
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
