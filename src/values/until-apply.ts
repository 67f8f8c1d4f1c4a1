// An unknown is either unknown only to us, as a variable with no value is, or unknown to a real plan too, as the id of
// an object that is yet to be made is. Only the second kind can fail a plan or count as a sure change. The flag
// `untilApply` says that the whole value is of that kind. An unknown that is computed from both kinds has no flag, and
// its term tells whether some part of it has to wait.
import { mapChildren, mapUnknowns } from './construct.js';
import { everyUnknown, holdsUnknownToUs, isWhollyKnown } from './inspect.js';
import { factsOf } from './term-facts.js';
import { operandsOf } from './terms.js';
import { isPrimitiveType } from './type-facts.js';
import type { UnknownValue, Value } from './value.js';

const DEEPEST_TERM = 200;

const pendingUnknowns = new WeakMap<UnknownValue, boolean>();

/** The value with every unknown in it declared unknown to a real plan as well. */
export function untilApply(value: Value): Value {
  if (!holdsUnknownToUs(value)) return value;
  return value.kind === 'unknown' ? { ...value, untilApply: true } : mapChildren(value, untilApply);
}

/** The value as it is after an apply, when a real plan knows all of it. */
export function settled(value: Value): Value {
  return mapUnknowns(value, (unknown) => (unknown.untilApply ? { ...unknown, untilApply: false } : unknown));
}

/** Whether the value is not known, and only applying would make it so. */
export function waitsForApply(value: Value): boolean {
  return !isWhollyKnown(value) && !holdsUnknownToUs(value);
}

/** Conversion makes new unknowns, which would otherwise forget why the old ones were unknown. */
export function keepingUntilApply(original: Value, converted: Value): Value {
  return waitsForApply(original) ? untilApply(converted) : converted;
}

/** Whether a real plan surely does not know some part of the value, which to a provider is always a change. */
export function holdsPending(value: Value, depth = 0): boolean {
  return !everyUnknown(value, (unknown) => !isPending(unknown, depth));
}

/** Flags each unknown of which some part has to wait, since a provider is given all of it or nothing. */
export function withPendingFlagged(value: Value): Value {
  return mapUnknowns(value, (unknown) => (isPending(unknown, 0) ? untilApply(unknown) : unknown));
}

function isPending(unknown: UnknownValue, depth: number): boolean {
  const term = unknown.standsFor;
  if (unknown.untilApply || !term || depth > DEEPEST_TERM) return unknown.untilApply;
  let pending = pendingUnknowns.get(unknown);
  if (pending === undefined) {
    const { mayShortCircuit, passesOverElements } = factsOf(term);
    const needed = operandsOf(term).slice(0, mayShortCircuit ? 1 : undefined);
    pending = needed.some(
      (operand) => (!passesOverElements || !mayHaveKnownElements(operand)) && holdsPending(operand, depth + 1),
    );
    pendingUnknowns.set(unknown, pending);
  }
  return pending;
}

function mayHaveKnownElements(value: Value): boolean {
  return value.kind !== 'unknown' || !(value.untilApply || isPrimitiveType(value.type));
}
