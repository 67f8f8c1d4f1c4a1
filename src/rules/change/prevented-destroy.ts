import { defineRule } from '../rule.js';
import { describeDestruction, destructionsOf } from './destructions.js';

export const preventedDestroy = defineRule({
  code: 'prevented-destroy',
  topic: 'What a change does',
  meaning:
    'The change destroys or replaces an object whose block sets `prevent_destroy`, so a plan fails; undo the change, or take the guard off.',
  reads: 'comparison',
  stage: 'change',
  severity: 'error',
  check(comparison, report) {
    for (const change of destructionsOf(comparison, 'guarded')) {
      const { resource, range, origins, address } = change;
      report({
        summary: 'Instance cannot be destroyed',
        detail: `${describeDestruction(change)}. Its block sets prevent_destroy, so the plan fails. Undo the change, or remove that guard.`,
        subject: resource?.header ?? range,
        related: [{ message: 'This causes it', range }, ...origins],
        instances: [address],
      });
    }
  },
});
