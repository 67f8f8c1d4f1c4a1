import type { Relocation, StoredObject } from '../plan/index.js';
import { placesOf } from '../providers/index.js';
import type { Differences } from './differences.js';
import type { InstanceDraft } from './draft.js';

/** The account, region or the like in which the provider now looks for an object, if that may be another than before. */
export function relocationOf(
  stored: StoredObject,
  draft: InstanceDraft,
  differences: Differences,
): Relocation | undefined {
  if (!stored.provider || !draft.provider) return undefined;
  const were = placesOf(stored.provider.config, stored);
  const relocations = Object.entries(
    placesOf(draft.provider.config, { type: draft.resource.type, schema: draft.schema }),
  ).flatMap(([what, is]) => {
    const was = were[what];
    const relation = was ? differences.relate(was.value, is.value) : 'same';
    if (!was || relation === 'same') return [];
    return {
      what,
      before: was.value,
      after: is.value,
      formerAlias: stored.provider?.declaration?.alias,
      sure: relation === 'differs' && !was.isIndirect && !is.isIndirect,
    };
  });
  return relocations.find(({ sure }) => sure) ?? relocations[0];
}
