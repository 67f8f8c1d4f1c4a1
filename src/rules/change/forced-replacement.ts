import { defineRule } from '../rule.js';
import { describeDestruction, destructionsOf, placeOfChange } from './destructions.js';

export const forcedReplacement = defineRule({
  code: 'forced-replacement',
  topic: 'What a change does',
  meaning:
    'The change gives a new value to an argument that cannot be changed in place, so the object is destroyed and created again.',
  reads: 'comparison',
  stage: 'change',
  severity: 'warning',
  check(comparison, report) {
    for (const change of destructionsOf(comparison, 'plain')) {
      if (change.action !== 'replace') continue;
      report({
        summary: 'Change forces a replacement',
        detail: `${describeDestruction(change)}.`,
        ...placeOfChange(change),
      });
    }
  },
});
