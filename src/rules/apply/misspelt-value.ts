import { quote } from '../../diagnostics/index.js';
import { defineRule } from '../rule.js';
import { Inventory } from './cloud-object.js';
import { byArgument, rowsOf } from './clouds.js';

const growingSetsOf = byArgument(rowsOf('growingSets'));

/** Clouds keep adding to these sets, so a value that we do not know is a mistake only when it is close to one we do. */
export const misspeltValue = defineRule({
  code: 'misspelt-value',
  topic: 'What apply rejects',
  meaning: 'This is close to a value that the cloud has, such as an instance type, but is none; correct it.',
  reads: 'plan',
  stage: 'apply',
  severity: 'warning',
  check(plan, report) {
    for (const object of Inventory.of(plan).certain) {
      for (const { row, argument } of growingSetsOf(object)) {
        const meant = argument.known ? row.correction(argument.known) : undefined;
        if (meant === undefined) continue;
        const hint = argument.isSecret ? '' : ` Did you mean ${quote(meant)}?`;
        report(object.violation(argument, 'Misspelt value', `${argument.shownOr('This')} is not ${row.noun}.${hint}`));
      }
    }
  },
});
