import { defineRule } from '../rule.js';
import { describeLength, samplesOf } from './random/sampler.js';

export const refusedOnceKnown = defineRule({
  code: 'refused-once-known',
  topic: 'What apply rejects',
  meaning:
    'The provider refuses this value as soon as its random part or hash is known, most often for its length; shorten or correct it as the message says.',
  reads: 'late-refusals',
  stage: 'apply',
  severity: 'warning',
  check(refusals, report) {
    for (const { object, argument, reason } of refusals) {
      const texts = reason === undefined ? undefined : samplesOf(object, argument.value);
      const length = texts ? ` It will have ${describeLength(texts)}.` : '';
      const detail = [
        `The provider checks this value once its random part is known, and refuses it however that turns out.${length}`,
        reason ?? 'The reason is not shown, since a sensitive or private value is involved.',
      ];
      report(object.violation(argument, 'Value refused once it is known', detail.join('\n')));
    }
  },
});
