import type { Form, Term } from './value.js';

/** What holds of one function or form, whatever its operands are. */
export interface TermFacts {
  /** It may give its result without any operand but the first. */
  readonly mayShortCircuit?: true;
  /** It may give its result without looking at the elements of an operand. */
  readonly passesOverElements?: true;
  /** Two that are written alike in one plan may still differ. */
  readonly differsInEachPlace?: true;
  /** Where the parts of its result come from, if it only hands them on. */
  readonly handsOn?: PartSource;
}

export type PartSource =
  /** The same part of one of its operands. */
  | 'operands'
  /** An element of its first operand, chosen by the second, or else a later operand. */
  | 'chosen-element'
  | 'any-element'
  | 'keys'
  /** Its last operand holds the elements of its result. */
  | 'last-operand'
  | 'splat';

const CHOICE = { mayShortCircuit: true, handsOn: 'operands' } as const;
const LOOP = { mayShortCircuit: true, handsOn: 'last-operand' } as const;

const FORMS: Partial<Record<Form, TermFacts>> = {
  '&&': { mayShortCircuit: true },
  '||': { mayShortCircuit: true },
  conditional: CHOICE,
  default: CHOICE,
  optional: { handsOn: 'operands' },
  'for-tuple': LOOP,
  'for-object': LOOP,
  'for-groups': { mayShortCircuit: true },
  instances: LOOP,
  splat: { handsOn: 'splat' },
  'each.key': { handsOn: 'keys' },
  'each.value': { handsOn: 'any-element' },
  dynamic: { mayShortCircuit: true },
  module: { differsInEachPlace: true },
  error: { mayShortCircuit: true, differsInEachPlace: true },
};

const FUNCTIONS = new Map<string, TermFacts>([
  ['try', { ...CHOICE, passesOverElements: true }],
  ['coalesce', CHOICE],
  ['coalescelist', { mayShortCircuit: true }],
  ['lookup', { mayShortCircuit: true, passesOverElements: true, handsOn: 'chosen-element' }],
  ['merge', { passesOverElements: true, handsOn: 'operands' }],
  ...['can', 'contains', 'element', 'keys', 'length', 'slice'].map(
    (name) => [name, { passesOverElements: true }] as const,
  ),
  ...['bcrypt', 'timestamp', 'uuid'].map((name) => [name, { differsInEachPlace: true }] as const),
]);

const NOTHING_SPECIAL: TermFacts = {};
const PART: TermFacts = { passesOverElements: true };

export function factsOf(term: Term): TermFacts {
  if (term.kind === 'form') return FORMS[term.form] ?? NOTHING_SPECIAL;
  if (term.kind === 'call') return FUNCTIONS.get(term.name) ?? NOTHING_SPECIAL;
  return term.kind === 'part' ? PART : NOTHING_SPECIAL;
}
