import { defineRule } from '../rule.js';
import { Inventory } from './cloud-object.js';
import { byArgument, rowsOf } from './clouds.js';

const closedSetsOf = byArgument(rowsOf('closedSets'));

/** The provider passes these values on unchecked, and the cloud takes only a few. */
export const unsupportedValue = defineRule({
  code: 'unsupported-value',
  topic: 'What apply rejects',
  meaning: 'The provider accepts this value, but the cloud does not; use one of those that the message lists.',
  reads: 'plan',
  stage: 'apply',
  severity: 'warning',
  check(plan, report) {
    for (const object of Inventory.of(plan).certain) {
      for (const { row, argument } of closedSetsOf(object)) {
        const { known } = argument;
        if (known === undefined || (known === '' && !row.isRequired) || row.appliesTo?.(object) === false) continue;
        const given = row.given?.(object);
        if (row.given && given?.known === undefined) continue;
        const objection = row.objection(known, given?.known ?? '');
        if (objection === undefined) continue;
        const name = argument.path[0] ?? '';
        const refusal = known === '' ? `${name} must be set.` : `The cloud refuses ${argument.shownOr('this value')}.`;
        // Saying what is allowed would give away the secret value that it depends on.
        report(object.violation(argument, 'Unsupported value', given?.isSecret ? refusal : `${refusal} ${objection}`));
      }
    }
  },
});
