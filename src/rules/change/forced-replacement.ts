import { causeNames, describeAddress, type InstanceChange } from '../../plan/index.js';
import { childAt, holdsPending, nullValue, termsIn } from '../../values/index.js';
import { defineRule } from '../rule.js';
import { describeDestruction, destructionsOf, violationAt } from './destructions.js';

export const forcedReplacement = defineRule({
  code: 'forced-replacement',
  topic: 'What a change does',
  meaning:
    'The change gives a new value to an argument that cannot be changed in place, so the object is destroyed and created again.',
  reads: 'comparison',
  stage: 'change',
  severity: 'warning',
  check(comparison, report) {
    const reported = (['guarded', 'data', 'plain'] as const).flatMap((concern) => destructionsOf(comparison, concern));
    const causes = new Set(reported.filter(({ sure }) => sure).map(({ address }) => describeAddress(address)));
    for (const change of destructionsOf(comparison, 'plain')) {
      if (change.action !== 'replace' || !change.sure || onlyFollows(change, causes)) continue;
      report({
        summary: 'Change forces a replacement',
        detail: `${describeDestruction(change)}.`,
        ...violationAt(change, comparison),
      });
    }
  },
});

/** Whether it is replaced only because it refers to an object whose replacement has a finding. One cause gets one. */
function onlyFollows({ causes, after }: InstanceChange, others: ReadonlySet<string>): boolean {
  const follows = (name: string): boolean => {
    const argument = childAt(after?.arguments, name) ?? nullValue();
    const terms = holdsPending(argument) ? [...termsIn(argument)] : [];
    return terms.some((term) => term.kind === 'attribute' && others.has(term.object.address));
  };
  return causes.length > 0 && causeNames(causes).every(follows);
}
