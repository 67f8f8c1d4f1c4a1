import { childEntries, holdsUnknownToUs, isWhollyKnown, type Value } from '../../values/index.js';
import { placeIn, type SchemaPlace } from '../schema/place.js';

/** Arguments that a provider passes on without looking into them. At most it asks whether they are set. */
const OPAQUE = new RegExp(
  `(?:^|_)(?:${[
    'tags|labels|annotations|description|comment|password|policy',
    'arns?|role|subnets|security_groups|availability_zones?|network|subnetwork|location|resource_group_name',
    '(?:vpc|subnet|group|key|zone|tenant|object|image|workspace|plan|network|gateway|table)_ids?',
  ].join('|')})$`,
);

/**
 * Whether an unknown may have steered a provider's plan: most providers take one for an empty value. With `toUsOnly`,
 * those that a first plan would not know either are passed over.
 */
export function holdsDecidingUnknown(value: Value, place: SchemaPlace, toUsOnly: boolean): boolean {
  if (toUsOnly ? !holdsUnknownToUs(value) : isWhollyKnown(value)) return false;
  if (place.attribute && !place.inner) return !OPAQUE.test(place.name);
  return (
    value.kind === 'unknown' ||
    childEntries(value).some(([step, part]) => holdsDecidingUnknown(part, placeIn(place, step), toUsOnly))
  );
}
