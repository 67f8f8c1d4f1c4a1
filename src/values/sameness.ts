import { identityOf } from './identity.js';
import { childValues, isWhollyKnown } from './inspect.js';
import { factsOf } from './term-facts.js';
import { operandsOf, termOf } from './terms.js';
import type { Value } from './value.js';

/** Terms share their operands, so a walk that remembered nothing could take exponential time. */
const verdicts = new WeakMap<Value, boolean>();

/** Equal for two values in one plan that are sure to turn out the same. Undefined when that cannot be told. */
export function identityWithinPlan(value: Value): string | undefined {
  // A stack of its own, since a chain of references makes a term as deep as it is long.
  const pending = [value];
  for (let next = pending.at(-1); next; next = pending.at(-1)) {
    const term = termOf(next);
    const parts = verdicts.has(next) || isWhollyKnown(next) ? [] : term ? operandsOf(term) : childValues(next);
    const waiting = parts.filter((part) => !verdicts.has(part));
    for (const part of waiting) pending.push(part);
    if (waiting.length > 0) continue;
    const differs = term && factsOf(term).differsInEachPlace;
    if (!verdicts.has(next)) verdicts.set(next, !differs && parts.every((part) => verdicts.get(part)));
    pending.pop();
  }
  return verdicts.get(value) ? identityOf(value) : undefined;
}
