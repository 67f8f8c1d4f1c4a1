import {
  childAt,
  isContainer,
  mapChildren,
  NOT_NULL,
  nullValue,
  typesEqual,
  UNKNOWN,
  unknownValue,
  type Value,
} from '../../values/index.js';
import { isAlike, standsForSame } from '../planning/differences.js';
import type { Planned, PriorObject } from '../provider.js';

/** A `terraform_data` is replaced when `triggers_replace` changes, and gets a new `output` when `input` does. */
export function planTerraformData(config: Value, prior: PriorObject | undefined): Planned {
  const changed = ['input', 'triggers_replace'].filter(
    (name) => prior && !isUnchanged(argument(prior.value, name), argument(config, name), prior),
  );
  const store = planStore(argument(config, 'store'), prior);
  const input = argument(config, 'input');
  const value = mapChildren(config, (part, name) => {
    if (name === 'store') return store.value;
    if (name !== 'id' && name !== 'output') return part;
    if (prior && (name === 'id' || !changed.includes('input'))) return argument(prior.value, name);
    if (name === 'id') return { ...unknownValue(part.type, NOT_NULL), untilApply: true };
    if (input.kind === 'null') return nullValue(input.type);
    // An input that only we do not know may be null.
    return { ...unknownValue(input.type), untilApply: input.kind !== 'unknown' || input.untilApply };
  });
  const replacing = [...changed.filter((name) => name === 'triggers_replace'), ...(store.replaces ? ['store'] : [])];
  return {
    kind: 'planned',
    value,
    changed: store.isChanged ? [...changed, 'store'] : changed,
    requiresReplace: replacing.map((name) => [name]),
  };
}

/** A `store` block copies its write-only `input` to one of two outputs: anew when `version` changes, or with none when `input` does. */
function planStore(
  store: Value,
  prior: PriorObject | undefined,
): { value: Value; isChanged: boolean; replaces: boolean } {
  const former = prior ? argument(prior.config, 'store') : store;
  const differs = (name: string): boolean =>
    prior !== undefined && !isUnchanged(argument(former, name), argument(store, name), prior);
  const isCopiedAnew =
    differs('sensitive') || differs('version') || (argument(store, 'version').kind === 'null' && differs('input'));
  const [sensitive, replace] = [argument(store, 'sensitive'), argument(store, 'replace')];
  const unused = sensitive.kind === 'unknown' ? undefined : isOn(sensitive) ? 'output' : 'sensitive_output';
  const value = mapChildren(store, (part, name) => {
    if (name === 'input') return nullValue();
    if (name !== 'output' && name !== 'sensitive_output') return part;
    if (prior && !isCopiedAnew) return argument(argument(prior.value, 'store'), name);
    return name === unused ? nullValue() : UNKNOWN;
  });
  return {
    value,
    isChanged: isCopiedAnew || differs('replace') || former.kind !== store.kind,
    replaces: isCopiedAnew && (isOn(replace) || replace.kind === 'unknown'),
  };
}

function argument(body: Value, name: string): Value {
  return childAt(body, name) ?? nullValue();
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

function isOn(flag: Value): boolean {
  return flag.kind === 'bool' && flag.value;
}
