import { counted } from '../../diagnostics/index.js';
import { defineRule } from '../rule.js';
import { HOLE } from './argument.js';
import { documentFlaws } from './policy/grammar.js';
import { parseWithHoles } from './policy/json.js';
import { policiesOf, type Policy } from './policy/policies.js';

const MOST_FLAWS_SHOWN = 5;

/** The provider checks only that a policy is JSON, and not even that while a part of it is unknown. */
export const invalidPolicy = defineRule({
  code: 'invalid-policy',
  topic: 'What apply rejects',
  meaning: 'An AWS policy document breaks the grammar for its kind of policy; correct it as the message says.',
  reads: 'plan',
  stage: 'apply',
  severity: 'warning',
  check(plan, report) {
    for (const policy of policiesOf(plan)) {
      const flaws = [...new Set(flawsOf(policy))];
      if (flaws.length === 0) continue;
      const more = flaws.splice(MOST_FLAWS_SHOWN).length;
      const detail = policy.text.isSecret
        ? 'AWS refuses this policy. The reason is not shown, since the policy holds a sensitive or private value.'
        : [...flaws, ...(more > 0 ? [`And ${counted(more, 'more mistake')}.`] : [])].join('\n');
      report(policy.object.violation(policy.argument, 'Invalid policy document', detail));
    }
  },
});

function flawsOf({ text: { text }, row }: Policy): string[] {
  const parsed = parseWithHoles(text);
  if (typeof parsed === 'object') return documentFlaws(parsed.json, row.kind);
  // The provider itself reports a known text that is not JSON.
  const isMissedByProvider = parsed === 'broken' && text.includes(HOLE);
  return isMissedByProvider
    ? [
        'This is not JSON, whatever its unknown parts turn out to be. Check its commas, quotes and brackets, or use jsonencode().',
      ]
    : [];
}
