import type { Plan } from '../../../plan/index.js';
import type { Argument } from '../argument.js';
import { POLICIES, type PolicyArguments } from '../aws/policies.js';
import { Inventory, type CloudObject } from '../cloud-object.js';
import { byArgument } from '../clouds.js';
import { PolicyText } from './text.js';

export interface Policy {
  readonly object: CloudObject;
  readonly argument: Argument;
  readonly row: PolicyArguments;
  readonly text: PolicyText;
}

const policyArgumentsOf = byArgument(POLICIES);

/** The policy documents that applying a plan is sure to send, one at a time since they may be large. */
export function* policiesOf(plan: Plan): Generator<Policy> {
  for (const object of Inventory.of(plan).certain) {
    for (const { row, argument } of policyArgumentsOf(object)) {
      const applies = !row.only || !object.get(row.only[0]).isSet || object.get(row.only[0]).known === row.only[1];
      if (applies && argument.isSet) yield { object, argument, row, text: new PolicyText(object, argument) };
    }
  }
}
