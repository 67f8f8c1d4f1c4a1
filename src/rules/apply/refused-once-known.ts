import { defineRule } from '../rule.js';

export const refusedOnceKnown = defineRule({
  code: 'refused-once-known',
  topic: 'What apply rejects',
  meaning:
    'The provider refuses this value as soon as its random part or hash is known, most often for its length; shorten or correct it as the message says.',
  reads: 'late-refusals',
  stage: 'apply',
  severity: 'warning',
  check(refusals, report) {
    for (const { site, length, reason } of refusals) {
      const verdict =
        'The provider checks this value once its random part is known, and refuses it however that turns out.';
      const detail = [
        length === undefined ? verdict : `${verdict} It will have ${length}.`,
        reason ?? 'The reason is not shown, since a sensitive or private value is involved.',
      ];
      report({ ...site, summary: 'Value refused once it is known', detail: detail.join('\n') });
    }
  },
});
