import { originFinder } from '../../comparison/index.js';
import { groupBy, listOf, placeKey } from '../../diagnostics/index.js';
import { describeAddress } from '../../plan/index.js';
import { dataHeldBy } from '../../providers/index.js';
import { defineRule } from '../rule.js';
import { blockInHead, describeDestruction, destructionsOf, violationAt } from './destructions.js';

export const dataLoss = defineRule({
  code: 'data-loss',
  topic: 'What a change does',
  meaning:
    'The change destroys or replaces something that holds data, or may do so, such as a database, bucket, disk, key or zone; make sure that this is meant.',
  reads: 'comparison',
  stage: 'change',
  severity: 'warning',
  check(comparison, report) {
    const losses = destructionsOf(comparison, 'data');
    const originOf = originFinder(losses);
    const placed = losses
      .toSorted((a, b) => Number(originOf(a) !== undefined) - Number(originOf(b) !== undefined))
      .map((change) => ({
        change,
        ...violationAt(originOf(change) ?? change, comparison),
        instances: [describeAddress(change.address)],
      }));
    // All that goes with one deleted module, or with one replaced server, is one loss.
    for (const [first, ...others] of groupBy(
      placed,
      ({ subject, change }) => `${placeKey(subject)} ${change.sure}`,
    ).values()) {
      if (!first) continue;
      const { change, ...place } = first;
      const otherTypes = [...new Set(others.map((other) => other.change.type))].filter((type) => type !== change.type);
      const further = otherTypes.length > 0 ? ` The same goes for its ${listOf(otherTypes)}.` : '';
      const advice =
        change.action === 'destroy' && !blockInHead(change, comparison)
          ? 'To stop managing it and leave it standing, add a "removed" block with destroy = false.'
          : change.sure
            ? 'If that is not meant, undo the change.'
            : 'Read a real plan before you apply.';
      const loss = `With it you ${change.sure ? '' : 'would '}lose ${dataHeldBy(change) ?? 'its data'}`;
      report({
        summary: change.sure ? 'Data will be lost' : 'Data may be lost',
        detail: `${describeDestruction(change)}. ${loss}.${further} ${advice}`,
        ...place,
        instances: [first, ...others].flatMap(({ instances }) => instances),
      });
    }
  },
});
