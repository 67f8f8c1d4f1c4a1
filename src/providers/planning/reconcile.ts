import {
  childAt,
  childEntries,
  childValues,
  deepMarks,
  holdsPending,
  isAbsent,
  isContainer,
  isSamePrimitive,
  isWhollyKnown,
  mapChildren,
  untilApply,
  withMarks,
  withMarksOf,
  type Value,
} from '../../values/index.js';
import { placeIn, type SchemaPlace } from '../schema/place.js';
import { memberLike } from './parts.js';

/** Says what to make of a part that the provider added, or changed from what was written. */
type Added = (planned: Value, place: SchemaPlace) => Value;

/**
 * Which object is wanted, for an argument that comes back null or unknown. One that is `made` has it as it is written. In
 * one that is `pending`, an empty argument counts as left out, as the older provider SDK plans it. In one that is
 * `updated`, an argument that comes back null stays so, since the plugin saw no change in it.
 */
type Wanted = 'made' | 'pending' | 'updated';

/**
 * Lays what a plugin planned over the configuration, since marks, and what an unknown stands for, do not survive the
 * trip.
 */
export function reconcile(planned: Value, config: Value, top: SchemaPlace, added: Added, wanted: Wanted): Value {
  const visit = (plan: Value, written: Value | undefined, place: SchemaPlace): Value => {
    if (plan === written) return plan;
    if (written === undefined) return added(plan, place);
    if (place.attribute?.writeOnly) return plan;
    const isBlock = place.attribute === undefined;
    if (written.kind === 'null' || (isBlock && isAbsent(written))) return withMarksOf(added(plan, place), written);
    if (written.kind === 'unknown') return written;
    const isEmpty = isAbsent(written) || (written.kind === 'string' && written.value === '');
    const isOpen = plan.kind === 'null' || plan.kind === 'unknown';
    if (wanted === 'pending' && isEmpty && isOpen) return withMarksOf(added(plan, place), written);
    // A provider may leave a whole collection open for one part that has to wait, and a real plan then does too.
    if (plan.kind === 'unknown') {
      return holdsPending(written) ? withMarks(untilApply(plan), deepMarks(written)) : written;
    }
    if (isAbsent(plan)) return wanted === 'updated' && !isAbsent(written) ? plan : written;
    const rewritten = (): Value => withMarks(added(plan, place), deepMarks(written));
    if (!isContainer(written)) return isSamePrimitive(plan, written) ? written : rewritten();
    if (written.kind === 'set') {
      const member = placeIn(place, 0);
      const pairs = written.items.map((item) => memberLike(item, childValues(plan), member));
      const isSameSet = !pairs.includes(undefined) && new Set(pairs).size === childValues(plan).length;
      if (!isSameSet && isWhollyKnown(written)) return rewritten();
      return mapChildren(written, (item, at) => visit(pairs[Number(at)] ?? item, item, member));
    }
    const losesParts = childEntries(written).some(([step]) => childAt(plan, step) === undefined);
    if (losesParts) return isWhollyKnown(written) ? rewritten() : written;
    return withMarksOf(
      mapChildren(plan, (part, step) => visit(part, childAt(written, step), placeIn(place, step))),
      written,
    );
  };
  return visit(planned, config, top);
}
