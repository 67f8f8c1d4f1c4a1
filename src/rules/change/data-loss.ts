import { defineRule } from '../rule.js';
import { dataIn } from './data-holders.js';
import { describeDestruction, destructionsOf, placeOfChange } from './destructions.js';

export const dataLoss = defineRule({
  code: 'data-loss',
  topic: 'What a change does',
  meaning:
    'The change destroys or replaces something that holds data, such as a database, bucket, disk, key or zone; make sure that this is meant.',
  reads: 'comparison',
  stage: 'change',
  severity: 'warning',
  check(comparison, report) {
    for (const change of destructionsOf(comparison, 'data')) {
      const advice =
        change.action === 'destroy' && !change.resource
          ? 'To stop managing it and leave it standing, add a "removed" block with destroy = false.'
          : 'If that is not meant, undo the change.';
      report({
        summary: 'Data will be lost',
        detail: `${describeDestruction(change)}. With it you lose ${dataIn(change.type) ?? 'its data'}. ${advice}`,
        identity: change.type,
        ...placeOfChange(change),
      });
    }
  },
});
