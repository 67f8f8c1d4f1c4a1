import {
  everyUnknown,
  identifiedAs,
  mapUnknowns,
  operandsOf,
  standingFor,
  type UnknownValue,
  type Value,
} from '../values/index.js';

/** Calls that may do without any operand but their first. */
const CHOICES = /^(\?:|&&|\|\||try|default|coalesce(list)?|lookup|for|instances|dynamic|error)(?![a-z])/;
/** Calls that may not so much as look into their first. */
const PICKS = new Set(['element', 'lookup', 'length', 'keys', 'merge', 'slice', 'try', 'can', 'contains']);
const DEEPEST_TERM = 200;

const pendingUnknowns = new WeakMap<UnknownValue, boolean>();

/** The value of an object that exists. A real plan knows all of it, and `name` tells its unknowns from any others. */
export function asExisting(value: Value, name: string): Value {
  return mapUnknowns(named(value, name), (unknown) =>
    unknown.untilApply ? { ...unknown, untilApply: false } : unknown,
  );
}

/** The arguments of an object that exists. Each is at least the same as itself, even where we cannot say what it is. */
export function asApplied(config: Value, name: string): Value {
  const settled = mapUnknowns(config, (unknown) => ({ ...unknown, untilApply: false }));
  return identifiedAs(settled, { kind: 'input', name: `arguments of ${name}` });
}

export function named(value: Value, name: string): Value {
  return standingFor(value, { kind: 'attribute', address: name, path: [] });
}

/** Whether a real plan surely does not know some part of the value, which to a provider is always a change. */
export function holdsPending(value: Value, depth = 0): boolean {
  return !everyUnknown(value, (unknown) => !isPending(unknown, depth));
}

/** The walk flags an unknown only where its expression reads nothing that is unknown to us. This finds the others. */
export function withPendingFlagged(value: Value): Value {
  return mapUnknowns(value, (unknown) => (isPending(unknown, 0) ? { ...unknown, untilApply: true } : unknown));
}

function isPending(unknown: UnknownValue, depth: number): boolean {
  const term = unknown.standsFor;
  if (unknown.untilApply || !term || depth > DEEPEST_TERM) return unknown.untilApply;
  let pending = pendingUnknowns.get(unknown);
  if (pending === undefined) {
    const name = term.kind === 'call' ? term.name : '';
    const looksInside = term.kind !== 'part' && !PICKS.has(name);
    const needed = operandsOf(term).slice(0, CHOICES.test(name) ? 1 : undefined);
    pending = needed.some((operand) => (looksInside || operand.kind === 'unknown') && holdsPending(operand, depth + 1));
    pendingUnknowns.set(unknown, pending);
  }
  return pending;
}
