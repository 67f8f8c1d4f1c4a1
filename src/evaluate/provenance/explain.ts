import { hash } from 'node:crypto';
import {
  contains,
  placeKey,
  suggest,
  textOf,
  withDoubt,
  type Diagnostic,
  type Fix,
  type Occurrence,
  type Range,
  type ValueNote,
} from '../../diagnostics/index.js';
import { childrenOf, traversalsOf, type Expression, type Traversal } from '../../hcl/index.js';
import {
  describeValue,
  holdsSecret,
  holdsUnknownToUs,
  isContainer,
  isSecret,
  valueKey,
  type Value,
} from '../../values/index.js';
import type { WalkDiagnostic } from '../result.js';
import type { Frame } from '../scope/frame.js';
import { certaintyOf } from './certainty.js';
import { nearestSourceOf, originsOf } from './origins.js';
import { workspaceOfMissingKey } from './workspace-keys.js';

const MOST_VALUES = 6;

interface Involved {
  readonly traversal: Traversal;
  readonly text: string;
  readonly value: Value;
}

/** Adds the values that took part in a problem. */
export function withValues(frame: Frame, diagnostic: WalkDiagnostic, cause: Expression | undefined): WalkDiagnostic {
  if (!cause) return diagnostic;
  const involved = valuesAt(frame, cause, diagnostic.subject);
  const values = notesOf(involved);
  // To `validate` a module is the same from every call, but for the checks of the arguments that the call gives.
  const dependsOnCall = frame.context.validating !== undefined || !contains(cause.range, diagnostic.subject);
  return {
    ...diagnostic,
    ...(values.length > 0 && { values }),
    workspaceOfMissingKey: workspaceOfMissingKey(frame, diagnostic, cause),
    fix: diagnostic.fix ?? (dependsOnCall ? undefined : declaredNameFix(diagnostic, involved)),
    occurrences: dependsOnCall ? [occurrenceOf(frame, diagnostic, involved)] : undefined,
  };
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
    ...(certainty === 'if-instances' ? withDoubt(diagnostic, 'if-instances') : diagnostic),
    stage: 'plan',
    workspaceOfMissingKey: cause && workspaceOfMissingKey(frame, diagnostic, cause),
    values: notesOf(involved ?? []),
    related: [...(diagnostic.related ?? []), ...origins],
    instances: [frame.context.address],
    check: frame.context.check,
    occurrences: [occurrenceOf(frame, diagnostic, involved ?? [])],
  };
}

/** The values that an expression reads, and the lines that give them: the nearest, and where they were first written. */
export function provenanceOf(frame: Frame, expression: Expression): Pick<Diagnostic, 'values' | 'related'> {
  const involved = valuesAt(frame, expression, expression.range);
  const known = involved.filter(isKnown).map(({ traversal }) => traversal);
  const places = [...known.flatMap((each) => nearestSourceOf(frame, each) ?? []), ...originsOf(frame, known)];
  const distinct = new Map(places.map((place) => [placeKey(place.range), place]));
  return { values: notesOf(involved), related: [...distinct.values()] };
}

/** A collection counts only where a rule judges it. One that merely lacks a key is no worse for gaining another. */
function occurrenceOf(frame: Frame, { summary, detail }: Diagnostic, involved: readonly Involved[]): Occurrence {
  const isJudged = frame.context.validating !== undefined;
  const deciding = involved.filter(({ value }) => !holdsSecret(value) && (isJudged || !isContainer(value)));
  const values = hash('sha256', JSON.stringify(deciding.map(({ value }) => valueKey(value))));
  return { instance: frame.context.address, values, wording: `${summary}\n${detail}` };
}

/** A module's outputs and the attributes in a variable's type are declared, so a miss there is the reader's slip. */
function declaredNameFix({ code, subject }: Diagnostic, involved: readonly Involved[]): Fix | undefined {
  const source = involved.find(({ traversal }) => traversal.range.end === subject.start);
  if (code !== 'unsupported-attribute' || source?.value.type.kind !== 'object' || isSecret(source.value)) {
    return undefined;
  }
  const { root, steps } = source.traversal;
  const isOutputs = root === 'module' && steps.filter(({ kind }) => kind === 'attribute').length === 1;
  const isDeclared = isOutputs || (root === 'var' && source.value.kind === 'unknown');
  return isDeclared ? suggest(textOf(subject).slice(1), source.value.type.attributes.keys(), subject).fix : undefined;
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
