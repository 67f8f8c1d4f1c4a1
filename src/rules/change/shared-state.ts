import { quote } from '../../diagnostics/index.js';
import { defineRule } from '../rule.js';

export const sharedState = defineRule({
  code: 'shared-state',
  topic: 'What a change does',
  meaning:
    "The change makes two deployments write one state, so each destroys the other's objects; give each its own key or workspace.",
  reads: 'state-address',
  stage: 'change',
  severity: 'warning',
  check({ sharing }, report) {
    if (!sharing) return;
    report({
      summary: 'Two deployments share a state',
      detail: `This deployment now writes the same state as ${quote(sharing.other)}. A plan of either destroys the objects of the other. Give it a key or a workspace of its own.`,
      subject: sharing.range,
    });
  },
});
