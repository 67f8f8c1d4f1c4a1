import { editBehind, originFinder } from '../../comparison/index.js';
import { groupBy } from '../../diagnostics/index.js';
import { defineRule } from '../rule.js';
import { describeDestruction, destructionsOf, violationAt } from './destructions.js';

export const forcedReplacement = defineRule({
  code: 'forced-replacement',
  topic: 'What a change does',
  meaning:
    'The change gives a new value to an argument that cannot be changed in place, so the object is destroyed and created again.',
  reads: 'comparison',
  stage: 'change',
  severity: 'warning',
  check(comparison, report) {
    const reported = (['guarded', 'data', 'plain'] as const).flatMap((concern) => destructionsOf(comparison, concern));
    // One cause gets one finding.
    const originOf = originFinder(reported);
    const toldElsewhere = new Set(
      [...groupBy(reported, (change) => editBehind(change, comparison) ?? change).values()].flatMap((alike) =>
        alike.filter(({ instance }) => instance?.resource !== alike[0]?.instance?.resource),
      ),
    );
    for (const change of destructionsOf(comparison, 'plain')) {
      if (change.action !== 'replace' || !change.sure || originOf(change) || toldElsewhere.has(change)) continue;
      report({
        summary: 'Change forces a replacement',
        detail: `${describeDestruction(change)}.`,
        ...violationAt(change, comparison),
      });
    }
  },
});
