// What the tables build their checks of several arguments from. An unknown argument meets no condition.
import { childValues, isAbsent, isContainer, isNotNull, nullValue } from '../../values/index.js';
import { Argument } from './argument.js';
import { namesIn, type ArgumentCondition, type Names } from './tables.js';

/** The argument at a pattern whose blocks each appear at most once. It is null where one of them is left out. */
export function argumentAt(block: Argument, pattern: string): Argument {
  return block.all(pattern)[0] ?? new Argument(nullValue(), block.path);
}

/** As it is written, in lower case. `unset` stands for null and the empty string. */
function spelling({ value, known }: Argument): string | undefined {
  if (value.kind === 'bool') return String(value.value);
  return known === '' ? 'unset' : known?.toLowerCase();
}

function on(pattern: string, holds: (argument: Argument) => boolean): ArgumentCondition {
  return { reads: [pattern], holds: (block) => holds(argumentAt(block, pattern)) };
}

export function is(pattern: string, values: Names): ArgumentCondition {
  const listed = namesIn(values.toLowerCase());
  return on(pattern, (argument) => listed.includes(spelling(argument) ?? ''));
}

export function isNot(pattern: string, values: Names): ArgumentCondition {
  const listed = namesIn(values.toLowerCase());
  return on(pattern, (argument) => spelling(argument) !== undefined && !listed.includes(spelling(argument) ?? ''));
}

export function startsWith(pattern: string, prefix: string): ArgumentCondition {
  return on(pattern, ({ known }) => known?.startsWith(prefix) === true);
}

/** The provider takes zero, false and an empty list for an argument that is left out. */
export function isUnset(pattern: string): ArgumentCondition {
  return on(pattern, ({ value, known }) => isAbsent(value) || known === '' || known === '0');
}

export function isGiven(pattern: string): ArgumentCondition {
  return on(pattern, ({ value, known, referent }) => {
    if (isContainer(value)) return childValues(value).some((child) => child.kind !== 'unknown' || isNotNull(child));
    return referent !== undefined || (known !== undefined && known !== '' && known !== '0');
  });
}

/** A number that is left out counts as zero. */
export function exceeds(pattern: string, other: string): ArgumentCondition {
  const numberAt = (block: Argument, at: string): number => Number(argumentAt(block, at).known ?? NaN);
  return { reads: [pattern, other], holds: (block) => numberAt(block, pattern) > numberAt(block, other) };
}

export function hasSeveral(pattern: string): ArgumentCondition {
  return on(pattern, ({ value }) => childValues(value).length > 1);
}

/** For an argument of a block that may be repeated. */
export function isNowhereTrue(pattern: string): ArgumentCondition {
  return { reads: [pattern], holds: (block) => block.all(pattern).every(({ known }) => known === '') };
}

/** Of the object in the same plan whose identifier an argument holds. */
export function refersTo(pattern: string, condition: ArgumentCondition): ArgumentCondition {
  return {
    reads: [pattern],
    holds(block, object) {
      const other = object.at(argumentAt(block, pattern).referent);
      const isUsable = other?.instance.resource.mode === 'managed' && !other.arguments.isSecret;
      return isUsable && condition.holds(other.arguments, other);
    },
  };
}
