import { defineRule } from '../rule.js';
import { blockInHead, describeDestruction, destructionsOf, violationAt } from './destructions.js';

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
      const { subject, related = [], instances } = violationAt(change, comparison);
      const fails = change.sure && change.guard === 'sure';
      report({
        summary: 'Instance cannot be destroyed',
        detail: `${describeDestruction(change)}. Its block sets prevent_destroy, so the plan ${fails ? 'fails' : 'would fail'}. Undo the change, or remove that guard.`,
        severity: fails ? 'error' : 'warning',
        subject: blockInHead(change, comparison)?.header ?? subject,
        related: [{ message: 'This causes it', range: subject }, ...related],
        instances,
      });
    }
  },
});
