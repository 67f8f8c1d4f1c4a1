import { hash } from 'node:crypto';
import { contains, quote, type Diagnostic, type Note, type RelatedPlace } from '../../diagnostics/index.js';
import { pathOf, type WalkDiagnostic, type WalkResult } from '../../evaluate/index.js';
import { describeValue, holdsSecret, isContainer, isWhollyKnown, valueKey } from '../../values/index.js';
import type { FailedCondition, Judgement } from '../language/judge.js';
import { titleOfFailure } from '../language/messages.js';
import type { TeamPolicy } from '../language/model.js';
import { describeRead, type Reads } from '../language/scope.js';
import type { PlannedSubject, WrittenArgument } from './subject.js';

const MOST_VALUES = 6;

export function policyFailed(
  policy: TeamPolicy,
  subject: PlannedSubject,
  { enforcement, message, reads }: FailedCondition,
  level: Judgement['level'],
): WalkDiagnostic {
  const { name, shared, enforcements, header } = policy;
  const { range, origins = [] } = blamed(reads, subject) ?? { range: subject.header };
  const doubt = level === 'advisory' ? undefined : (subject.doubt ?? (level ? undefined : 'level'));
  const isBlocking = level !== 'advisory' && !doubt;
  const text = message?.trim() || 'The condition of the policy is false.';
  const source = shared.origin && `${shared.origin}:${header.file.lineAt(header.start)}`;
  const notes: Note[] = [];
  if (source) notes.push(['downloaded-policy', source]);
  if (doubt) notes.push([`policy-${doubt}`]);
  const condition: RelatedPlace = { message: "The policy's condition is here", range: enforcement.condition.range };
  return {
    severity: isBlocking ? 'error' : 'warning',
    code: 'policy-failed',
    stage: 'plan',
    summary: titleOfFailure(name),
    detail: text,
    notes,
    subject: range,
    identity: `${header.file.path} ${header.start} ${enforcements.indexOf(enforcement)}`,
    ...(isBlocking && level === 'mandatory_overridable' && { isApprovable: true }),
    values: notesOf(reads),
    related: [...origins.filter((origin) => !contains(origin.range, range)), ...(source ? [] : [condition])],
    instances: [subject.address],
    occurrences: [{ instance: subject.address, values: digestOf(reads), wording: text }],
  };
}

/** A condition tends to put its guards first and its test last, so of the written arguments that it read, the last is to blame. */
function blamed(reads: Reads, subject: PlannedSubject): WrittenArgument | undefined {
  for (const source of [...reads.keys()].reverse()) {
    const argument = source.kind === 'traversal' ? subject.argumentAt(source.root, pathOf(source.steps)) : undefined;
    if (argument) return argument;
  }
  return undefined;
}

function notesOf(reads: Reads): Diagnostic['values'] {
  const known = [...reads].filter(([, value]) => value.kind !== 'unknown');
  const notes = new Map(known.map(([source, value]) => [describeRead(source), `is ${describeValue(value)}`]));
  return Array.from(notes, ([traversal, statement]) => ({ traversal, statement })).slice(-MOST_VALUES);
}

/** Tells one way of failing a policy from another, so that a baseline excuses only the one that it has. */
export function digestOf(reads: Reads): string {
  const deciding = [...reads].filter(([{ kind }, value]) => kind === 'traversal' && !holdsSecret(value));
  return hash('sha256', JSON.stringify(deciding.map(([, value]) => valueKey(value))));
}

/** A policy that fails on some value only, such as a null, blocks no more than its verdict could. */
export function mistakeIn(subject: PlannedSubject, mistake: Diagnostic, level: Judgement['level']): WalkDiagnostic {
  const isBlocking = mistake.code === 'unsupported-attribute' || (level !== 'advisory' && !subject.doubt);
  const related = [{ message: 'The policy was checking this', range: subject.header }];
  return {
    ...mistake,
    severity: isBlocking ? 'error' : 'warning',
    stage: 'plan',
    related,
    instances: [subject.address],
  };
}

export function undecided(policy: TeamPolicy, subject: PlannedSubject, reads: Reads): WalkResult['unchecked'][number] {
  const { name, header } = policy;
  const unknowns = [...reads].filter(([, value]) => !isWhollyKnown(value));
  const whole = unknowns.filter(([, value]) => !isContainer(value));
  // An id is mostly read to look something up, and it is the result that is missing.
  const [source] = whole.find(([{ kind }]) => kind === 'call') ?? whole.at(-1) ?? unknowns.at(-1) ?? [];
  const needed = source ? describeRead(source) : 'a value';
  return {
    what: `The policy ${quote(name)}`,
    reason: `It needs ${needed}, which is not wholly known for ${subject.address}.`,
    subject: header,
    failed: false,
    topic: `${header.file.path} ${header.start}`,
  };
}
