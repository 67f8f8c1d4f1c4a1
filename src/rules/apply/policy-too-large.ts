import { defineRule } from '../rule.js';
import { joinKeys } from './argument.js';
import { ACCOUNT } from './aws/scopes.js';
import { policiesOf, type Policy } from './policy/policies.js';

/** The inline policies of one role, user or group so far, or one policy that has its limit to itself. */
interface Total {
  readonly names: Set<string | undefined>;
  length: number;
  isSecret: boolean;
}

/** AWS limits the size of each kind of policy, and a list that grows with the configuration meets that one day. */
export const policyTooLarge = defineRule({
  code: 'policy-too-large',
  topic: 'What apply rejects',
  meaning: 'An AWS policy document is longer than AWS takes; split it, or use wildcards in place of long lists.',
  reads: 'plan',
  stage: 'apply',
  severity: 'warning',
  check(plan, report) {
    const totals = new Map<string, Total>();
    for (const policy of policiesOf(plan)) {
      const { object, argument, row, text } = policy;
      const { mostCharacters: most = Infinity, sharedBy } = row;
      const owner = ownerOf(policy);
      const total = totals.get(owner ?? '') ?? { names: new Set(), length: 0, isSecret: false };
      if (owner !== undefined) totals.set(owner, total);
      // An inline policy replaces another of the same name. One with no name gets its own.
      const name = object.get('name').isSet ? object.get('name').key : object.address;
      if (total.length > most || total.names.has(name)) continue;
      total.names.add(name);
      total.length += text.leastLength;
      total.isSecret ||= text.isSecret;
      if (total.length <= most) continue;
      const subject =
        total.names.size > 1 ? `With this one, the inline policies of its ${sharedBy ?? ''} have` : 'This policy has';
      const size = total.isSecret ? 'too many' : `at least ${total.length}`;
      const detail = `${subject} ${size} characters, white space aside. AWS takes ${most}.`;
      report(object.violation(argument, 'Policy document too large', detail));
    }
  },
});

function ownerOf({ object, row: { sharedBy } }: Policy): string | undefined {
  return sharedBy === undefined ? undefined : joinKeys(object.type, ACCOUNT.keyOf(object), object.get(sharedBy).key);
}
