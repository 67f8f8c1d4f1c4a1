import { createHash } from 'node:crypto';
import { mapUnknowns } from './construct.js';
import { childValues, isContainer, isMapping } from './inspect.js';
import { sortedEntries, valueKey } from './order.js';
import { slicedTerm } from './slice.js';
import { holdsAnonymous, operandsOf, standingFor } from './terms.js';
import type { Term, UnknownValue, Value } from './value.js';

/** Terms share their operands, so a walk that remembered nothing could take exponential time. */
const identities = new WeakMap<Value, string | undefined>();

/**
 * Equal for two values that are sure to turn out the same, unknown parts included, whatever their marks. Undefined when
 * a part does not say what it stands for. It can reveal a secret, so it must not be shown or stored.
 */
export function identityOf(value: Value): string | undefined {
  // Not recursive, since a chain of references makes a term as deep as it is long.
  const pending = [value];
  for (let next = pending.at(-1); next; next = pending.at(-1)) {
    const waiting = identities.has(next) ? [] : partsOf(next).filter((part) => !identities.has(part));
    for (const part of waiting) pending.push(part);
    if (waiting.length > 0) continue;
    if (!identities.has(next)) identities.set(next, identify(next));
    pending.pop();
  }
  return identities.get(value);
}

/** Like `standingFor`, but it also replaces each term that has no identity, so the result always has one. */
export function identifiedAs(value: Value, term: Term): Value {
  const forget = (unknown: UnknownValue): Value =>
    identityOf(unknown) === undefined ? { ...unknown, standsFor: undefined } : unknown;
  return standingFor(mapUnknowns(value, forget), term);
}

function partsOf(value: Value): readonly Value[] {
  if (holdsAnonymous(value)) return [];
  const term = value.kind === 'unknown' && slicedTerm(value);
  return term ? operandsOf(term) : childValues(value);
}

function identify(value: Value): string | undefined {
  if (holdsAnonymous(value) || partsOf(value).some((part) => identities.get(part) === undefined)) return undefined;
  if (value.kind === 'unknown') {
    const term = slicedTerm(value);
    return term && digest(describeTerm(term));
  }
  if (!isContainer(value)) return digest([valueKey(value)]);
  if (isMapping(value)) {
    return digest(['{}', sortedEntries(value).map(([key, entry]) => [key, identityWithType(entry)])]);
  }
  const items = value.items.map(identityWithType);
  return digest(value.kind === 'set' ? ['set', items.sort()] : ['[]', items]);
}

/** An unknown keeps its term when converted, so the type is added to tell a number from the same number as a string. */
function identityWithType(value: Value): string {
  return `${value.kind === 'unknown' ? value.type.kind : ''} ${identities.get(value) ?? ''}`;
}

function describeTerm(term: Term): unknown[] {
  switch (term.kind) {
    case 'input':
      return [term.kind, term.name];
    case 'attribute':
      return [term.kind, term.object.address, term.object.serial, term.path];
    case 'call':
      return [term.kind, term.name, term.args.map(identityWithType)];
    case 'form':
      return [term.kind, term.form, term.args.map(identityWithType)];
    default:
      return [term.kind, operandsOf(term).map((operand) => identities.get(operand))];
  }
}

function digest(description: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(description)).digest('base64');
}
