import {
  childAt,
  childEntries,
  mapChildren,
  nullValue,
  unknownValue,
  type Path,
  type Value,
} from '../../values/index.js';
import type { PlanRules } from '../known/profile.js';
import { cannotPlan, NOT_PLANNED } from '../messages.js';
import type { Planned, PriorObject, Unanswered } from '../provider.js';
import type { BlockSchema } from '../schema/schema.js';
import { isAlike, standsForSame, type Likeness } from './differences.js';
import { partsAt, settingValue } from './parts.js';

/** Plans an object in its provider's place, for a type that the plugin cannot plan here. */
export function planByRules(
  rules: PlanRules,
  schema: BlockSchema,
  config: Value,
  prior: PriorObject | undefined,
): Planned | Unanswered {
  const { defaults = {}, comeWithApply = [] } = rules.creation ?? {};
  const created = mapChildren(config, (argument, step) => {
    const name = String(step);
    const { writeOnly, computed } = schema.attributes.get(name) ?? {};
    if (writeOnly) return nullValue(argument.type);
    if (argument.kind !== 'null') return argument;
    const fallback = defaults[name];
    if (fallback !== undefined) return settingValue(fallback, argument.type);
    return computed ? { ...unknownValue(argument.type), untilApply: comeWithApply.includes(name) } : argument;
  });
  return prior ? planUpdateByRules(rules, config, created, prior) : planned(created, [], []);
}

function planUpdateByRules(rules: PlanRules, config: Value, created: Value, prior: PriorObject): Planned | Unanswered {
  const likeness: Likeness = { isNullLikeZero: false, unknownsMatch: (was, is) => standsForSame(was, is, prior) };
  const differ = (was: Value, is: Value): boolean => !isAlike(was, is, likeness);
  const isUnset = (name: string): boolean =>
    [config, prior.config].every((side) => childAt(side, name)?.kind === 'null');
  const changed = childEntries(created)
    .map(([name]) => String(name))
    .filter((name) => !isUnset(name) && differ(...partsAt([name], prior.value, created)));
  if (changed.length === 0) return planned(prior.value, [], []);

  const requiresReplace = rules.replacedBy.filter(
    (path) => changed.includes(String(path[0])) && differ(partAt(prior.value, path), partAt(created, path)),
  );
  if (requiresReplace.length === 0 && rules.isInDoubt?.(changed, config)) return cannotPlan(NOT_PLANNED);
  const renewed = new Set<unknown>([...changed, ...rules.renewedBy(changed)]);
  const value = mapChildren(created, (part, name) => (renewed.has(name) ? part : (childAt(prior.value, name) ?? part)));
  return planned(value, changed, requiresReplace);
}

/** Null where the value lacks it. An unknown on the way is given as it is. */
function partAt(value: Value, path: Path): Value {
  return path.reduce(
    (whole, step) => (whole.kind === 'unknown' ? whole : (childAt(whole, step) ?? nullValue())),
    value,
  );
}

function planned(value: Value, changed: readonly string[], requiresReplace: readonly Path[]): Planned {
  return { kind: 'planned', value, changed, requiresReplace };
}
