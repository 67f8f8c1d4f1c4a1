import {
  childAt,
  isContainer,
  mapChildren,
  NOT_NULL,
  nullValue,
  typesEqual,
  unknownValue,
  type Value,
} from '../../values/index.js';
import { isAlike, standsForSame } from '../planning/differences.js';
import type { Planned, PriorObject } from '../provider.js';

/** A `terraform_data` is replaced when `triggers_replace` changes, and gets a new `output` when `input` does. */
export function planTerraformData(config: Value, prior: PriorObject | undefined): Planned {
  const argument = (body: Value, name: string): Value => childAt(body, name) ?? nullValue();
  const changed = ['input', 'triggers_replace'].filter(
    (name) => prior && !isUnchanged(argument(prior.value, name), argument(config, name), prior),
  );
  const input = argument(config, 'input');
  const value = mapChildren(config, (part, name) => {
    if (name !== 'id' && name !== 'output') return part;
    if (prior && (name === 'id' || !changed.includes('input'))) return argument(prior.value, name);
    if (name === 'id') return { ...unknownValue(part.type, NOT_NULL), untilApply: true };
    if (input.kind === 'null') return nullValue(input.type);
    // An input that only we do not know may be null.
    return { ...unknownValue(input.type), untilApply: input.kind !== 'unknown' || input.untilApply };
  });
  return {
    kind: 'planned',
    value,
    changed,
    requiresReplace: changed.includes('triggers_replace') ? [['triggers_replace']] : [],
  };
}

/** Its arguments take any type, and another type is a change. */
function isUnchanged(before: Value, after: Value, prior: PriorObject): boolean {
  const unknownsMatch = (was: Value, is: Value): boolean => standsForSame(was, is, prior);
  const isTyped = isContainer(before) && !before.hasUnknown;
  return (
    isAlike(before, after, { unknownsMatch, isNullLikeZero: false }) &&
    (!isTyped || typesEqual(before.type, after.type))
  );
}
