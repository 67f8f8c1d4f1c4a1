import { objectValue, tupleValue } from './construct.js';
import { isContainer, isMapping } from './inspect.js';
import { factsOf } from './term-facts.js';
import { operandsIn, termOf } from './terms.js';
import { mapValues } from './type-facts.js';
import type { Term, UnknownValue, Value } from './value.js';

/** Names of attributes, outermost first. Null stands for any element. */
type Reading = readonly (string | null)[];

/** Past these a value is kept whole, which only loses precision. */
const MOST_STEPS = 4;
const DEEPEST_TERM = 20;
/** An attribute that no element has, so that only the keys are left. */
const ONLY_KEYS: Reading = [null, ''];

/** Terms share their operands, and many instances read one table, so each slice is made once. */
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
  const term = termOf(value);
  const hasParts = term !== undefined && (term.kind === 'part' || 'args' in term);
  if (depth > DEEPEST_TERM || !(hasParts || (isContainer(value) && reading.length > 0))) return value;
  const known = slices.get(value) ?? new Map<string, Value>();
  const key = JSON.stringify([depth, reading]);
  let sliced = known.get(key);
  if (!sliced) {
    sliced = hasParts
      ? withTerm(value as UnknownValue, sliceTerm(term, reading, depth + 1))
      : sliceKnown(value, reading, depth + 1);
    slices.set(value, known.set(key, sliced));
  }
  return sliced;
}

function withTerm(unknown: UnknownValue, standsFor: Term): UnknownValue {
  return standsFor === unknown.standsFor ? unknown : { ...unknown, standsFor };
}

function sliceTerm(term: Extract<Term, { kind: 'part' | 'call' | 'form' }>, reading: Reading, depth: number): Term {
  if (term.kind === 'part') {
    const of = slice(term.of, through(term.key, reading), depth);
    return of === term.of ? term : { ...term, of };
  }
  const args = term.args.map((arg, at) => {
    const read = readingOfArgument(term, at, reading);
    return read.length > 0 ? slice(arg, read, depth) : arg;
  });
  const [given, defaults] = term.kind === 'form' && term.form === 'optional' ? args : [];
  const needsNoDefault = defaults !== undefined && isMapping(defaults) && defaults.size === 0;
  if (needsNoDefault && given?.kind === 'unknown' && given.standsFor) return given.standsFor;
  return args.every((arg, at) => arg === term.args[at]) ? term : { ...term, args };
}

/** What is read of one argument of a call, when `reading` is read of its result. Empty for the whole. */
function readingOfArgument(term: Extract<Term, { kind: 'call' | 'form' }>, at: number, reading: Reading): Reading {
  const { args } = term;
  switch (factsOf(term).handsOn) {
    case 'operands':
      return reading;
    case 'chosen-element':
      return at === 0 ? through(args[1], reading) : reading;
    case 'keys':
      // The keys of a set are its elements.
      return args[0]?.type.kind === 'set' ? [] : ONLY_KEYS;
    case 'any-element':
      return through(undefined, reading);
    case 'last-operand':
      return at === args.length - 1 ? [null, ...reading.slice(1)] : [];
    case 'splat':
      // Any value but a block's instances may be a single object, which a splat takes for its only element.
      return at === 0 && operandsIn('instances', args[0]) ? through(undefined, stepsOf(args[1])) : [];
    case undefined:
      return [];
  }
}

function through(key: Value | undefined, reading: Reading): Reading {
  return [key?.kind === 'string' ? key.value : null, ...reading].slice(0, MOST_STEPS);
}

/** The steps that lead from a splat's element to what the splat takes of it. */
function stepsOf(taken: Value | undefined, later: Reading = []): Reading {
  const term = termOf(taken);
  if (term?.kind === 'part') return stepsOf(term.of, through(term.key, later));
  return operandsIn('splat-item', taken) ? later : [];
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
