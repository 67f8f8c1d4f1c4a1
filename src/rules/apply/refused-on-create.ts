import { allowsVersionText, parseConstraints } from '../../config/index.js';
import { defineRule } from '../rule.js';
import { Inventory, type CloudObject } from './cloud-object.js';
import { byType, rowsOf } from './clouds.js';
import { argumentAt } from './conditions.js';
import type { CreationCheck } from './tables.js';

const creationChecksOf = byType(rowsOf('creationChecks'), ({ types }) => types);

export const refusedOnCreate = defineRule({
  code: 'refused-on-create',
  topic: 'What apply rejects',
  meaning:
    'The provider accepts these arguments in a plan, and refuses them together when it creates the object; change them as the message says.',
  reads: 'plan',
  stage: 'apply',
  severity: 'warning',
  check(plan, report) {
    for (const object of Inventory.of(plan).created) {
      for (const row of creationChecksOf(object)) {
        const { blocks, refusedIf, demand } = row;
        for (const block of blocks === undefined ? [object.arguments] : object.arguments.all(blocks)) {
          if (!refusedIf.every((condition) => condition.holds(block, object)) || !isMadeBy(object, row)) continue;
          const read = refusedIf.flatMap(({ reads }) => reads).map((pattern) => argumentAt(block, pattern));
          const reason = read.some(({ isSecret, known }) => isSecret && known !== undefined)
            ? 'The reason is not shown, since a sensitive or private value is involved'
            : demand;
          const detail = `A plan passes, but the provider refuses to create this ${object.type}. ${reason}.`;
          report({
            ...object.violation(read[0] ?? block, 'Arguments refused on creation', detail),
            identity: reason,
          });
        }
      }
    }
  },
});

/** A schema that is only a substitute for the version that the root asks for tells nothing of that version. */
function isMadeBy({ instance }: CloudObject, { versions }: CreationCheck): boolean {
  const { version, substituteFor } = instance.provider?.provider ?? {};
  const constraints = parseConstraints(versions, 'provider') ?? [];
  return version !== undefined && substituteFor === undefined && allowsVersionText(constraints, version);
}
