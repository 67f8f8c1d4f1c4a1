import { defineRule } from '../rule.js';
import { CloudObject, Inventory } from './cloud-object.js';
import { claimsOf } from './duplicate-name.js';
import { namesIn } from './tables.js';

/** Under `create_before_destroy` the old object and the new one exist together, and so cannot have one name. */
export const nameStillTaken = defineRule({
  code: 'duplicate-name',
  reads: 'comparison',
  stage: 'apply',
  severity: 'warning',
  check({ plan, changes }, report) {
    for (const { action, sure, instance, before, changed } of changes) {
      if (action !== 'replace' || !sure || !before || !instance?.createsBeforeDestroy) continue;
      const inventory = Inventory.of(plan);
      const [old, fresh] = [{ ...instance, config: before.arguments }, instance].map((each) =>
        claimsOf(new CloudObject(each, inventory)),
      );
      const kept = fresh?.find(({ key, row }) => {
        // Two references to one address look alike, even where the object there is replaced.
        const names = namesIn(`${row.key} ${row.within ?? ''} ${row.blocks ?? ''}`).map(
          (name) => name.split('.')[0] ?? '',
        );
        const isPlain = !row.ifEither && row.ifDiffering === undefined;
        return isPlain && !names.some((name) => changed.includes(name)) && old?.some((claim) => claim.key === key);
      });
      if (!kept) continue;
      const name = String(kept.argument.path[0]);
      const cause = instance.resource.createBeforeDestroy
        ? 'sets create_before_destroy'
        : 'inherits create_before_destroy from one that depends on it';
      const remedy = instance.schema?.attributes.has(`${name}_prefix`)
        ? `Use ${name}_prefix, or change the ${name} too.`
        : `Change the ${name} too.`;
      report(
        kept.object.violation(
          kept.argument,
          'Replacement collides with the old object',
          `A plan replaces this ${instance.resource.type}, and its block ${cause}. The old one still has this ${name} when the new one is made, so applying fails. ${remedy}`,
        ),
      );
    }
  },
});
