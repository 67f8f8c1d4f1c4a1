import { describeAddress, hasAddress } from '../../plan/index.js';
import { defineRule } from '../rule.js';

/** A plan refuses an `import` into an instance that no `count` or `for_each` makes. */
export const missingImportInstance = defineRule({
  code: 'missing-import-target',
  reads: 'plan',
  stage: 'plan',
  severity: 'error',
  check({ root, imports }, report) {
    for (const { block, to } of imports) {
      if (hasAddress(root, to) !== false) continue;
      const address = describeAddress(to);
      report({
        summary: 'Configuration for import target does not exist',
        detail: `There is no instance ${address}. Check the key against the count or for_each that should make it.`,
        subject: block.to.range,
        instances: [address],
      });
    }
  },
});
