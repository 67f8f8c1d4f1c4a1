import { isDestructive } from '../../plan/index.js';
import { protectionOf } from '../../providers/index.js';
import { childAt, describePath, isAbsent, type Value } from '../../values/index.js';
import { defineRule } from '../rule.js';
import { violationAt } from './destructions.js';

export const deletionProtected = defineRule({
  code: 'deletion-protected',
  topic: 'What apply rejects',
  meaning:
    'The change destroys or replaces an object that is protected from deletion, so applying fails; switch the protection off in a change of its own first.',
  reads: 'comparison',
  stage: 'apply',
  severity: 'warning',
  check(comparison, report) {
    for (const change of comparison.changes) {
      const { type, stored, sure } = change;
      const path = stored && sure && isDestructive(change) ? protectionOf(type, stored.value) : undefined;
      if (!path) continue;
      const name = describePath(path).slice(1);
      const origin = isAbsent(path.reduce<Value | undefined>(childAt, stored?.arguments))
        ? ', as it is by default'
        : '';
      report({
        summary: 'Object is protected from deletion',
        detail: `A plan destroys this ${type}, but ${name} is on in the base${origin}, so applying fails. Switch it off in a change of its own, and apply that first.`,
        ...violationAt(change, comparison),
      });
    }
  },
});
