import { editBehind, originFinder } from '../../comparison/index.js';
import { groupBy } from '../../diagnostics/index.js';
import type { InstanceChange } from '../../plan/index.js';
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
    const byEdit = groupBy(reported, (change) => editBehind(change, comparison) ?? change);
    const isTold = (change: InstanceChange): boolean =>
      byEdit.get(editBehind(change, comparison) ?? change)?.[0]?.instance?.resource !== change.instance?.resource;
    for (const change of destructionsOf(comparison, 'plain')) {
      if (change.action !== 'replace' || !change.sure || originOf(change) || isTold(change)) continue;
      report({
        summary: 'Change forces a replacement',
        detail: `${describeDestruction(change)}.`,
        ...violationAt(change, comparison),
      });
    }
  },
});
