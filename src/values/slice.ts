import { objectValue, tupleValue } from './construct.js';
import { isMapping } from './inspect.js';
import { mapValues } from './type-facts.js';
import type { Term, UnknownValue, Value } from './value.js';

/** Names of attributes, outermost first. Null stands for any element. */
type Reading = readonly (string | null)[];

/** Past these a value is kept whole, which only loses precision. */
const MOST_STEPS = 4;
const DEEPEST_TERM = 20;
/** Calls of whose result each attribute is the same attribute of one of the arguments. */
const PASSES_ATTRIBUTES_ON = new Set(['?:', 'merge', 'try', 'coalesce', 'default', 'optional']);

/** Terms share their operands, so a walk that remembered nothing could take exponential time. */
const slices = new WeakMap<Value, Map<string, Value>>();

/**
 * What an unknown stands for, less the parts of its operands that it does not read. `settings[workspace].size` thus
 * rests on the sizes alone, and stays the same when another setting changes.
 */
export function slicedTerm(unknown: UnknownValue): Term | undefined {
  return unknown.standsFor && (slice(unknown, [], 0) as UnknownValue).standsFor;
}

/** Gives the very same value when there is nothing to leave out. */
function slice(value: Value, reading: Reading, depth: number): Value {
  if (depth > DEEPEST_TERM) return value;
  if (value.kind !== 'unknown') return sliceKnown(value, reading, depth + 1);
  const term = value.standsFor;
  if (term?.kind !== 'part' && term?.kind !== 'call') return value;
  const known = slices.get(value) ?? new Map<string, Value>();
  const key = JSON.stringify([depth, reading]);
  let sliced = known.get(key);
  if (!sliced) {
    const standsFor = sliceTerm(term, reading, depth + 1);
    sliced = standsFor === term ? value : { ...value, standsFor };
    slices.set(value, known.set(key, sliced));
  }
  return sliced;
}

function sliceTerm(term: Extract<Term, { kind: 'part' | 'call' }>, reading: Reading, depth: number): Term {
  const through = (key: Value | undefined): Reading =>
    [key?.kind === 'string' ? key.value : null, ...reading].slice(0, MOST_STEPS);
  if (term.kind === 'part') {
    const of = slice(term.of, through(term.key), depth);
    return of === term.of ? term : { ...term, of };
  }
  const isLookup = term.name === 'lookup';
  if (!isLookup && !(reading.length > 0 && PASSES_ATTRIBUTES_ON.has(term.name))) return term;
  const args = term.args.map((arg, at) => slice(arg, isLookup && at === 0 ? through(term.args[1]) : reading, depth));
  const [given, defaults] = term.name === 'optional' ? args : [];
  // No default bears on what is read.
  if (given?.kind === 'unknown' && given.standsFor && defaults && isMapping(defaults) && defaults.size === 0)
    return given.standsFor;
  return args.every((arg, at) => arg === term.args[at]) ? term : { ...term, args };
}

function sliceKnown(value: Value, [step, ...rest]: Reading, depth: number): Value {
  if (step === null && (value.kind === 'list' || value.kind === 'tuple') && rest.length > 0) {
    const items = value.items.map((item) => slice(item, rest, depth));
    return items.every((item, at) => item === value.items[at]) ? value : tupleValue(items);
  }
  if (step === undefined || !isMapping(value) || (step === null && rest.length === 0)) return value;
  const named = step === null ? undefined : value.entries.get(step);
  const read = step === null ? value.entries : new Map(named && [[step, named]]);
  const entries = mapValues(read, (entry) => slice(entry, rest, depth));
  const isWhole = entries.size === value.entries.size && [...entries].every(([key, each]) => each === read.get(key));
  return isWhole ? value : objectValue(entries);
}
