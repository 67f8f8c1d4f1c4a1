import { joinKeys } from '../argument.js';
import type { CloudObject } from '../cloud-object.js';
import type { NameScope } from '../tables.js';

/** China and the government's cloud have names of their own. */
function cloudOf(object: CloudObject): string | undefined {
  return object.providerSetting('environment');
}

function subscriptionOf(object: CloudObject): string | undefined {
  const subscription = object.providerSetting('subscription_id');
  return subscription === ''
    ? joinKeys(object.providerSetting('tenant_id'), object.providerSetting('client_id'))
    : subscription;
}

function groupOf(object: CloudObject): string | undefined {
  const group = object.get('resource_group_name');
  return group.isSet ? joinKeys(subscriptionOf(object), group.key) : undefined;
}

export const CLOUD: NameScope = { wording: 'in all of Azure', keyOf: cloudOf };
export const SUBSCRIPTION: NameScope = { wording: 'in a subscription', keyOf: subscriptionOf };
export const GROUP: NameScope = { wording: 'in a resource group', keyOf: groupOf };

/** A virtual network goes by its resource group and its name, which is in this argument. */
export function networkNamedBy(argument: string): (object: CloudObject) => string | undefined {
  return (object) => joinKeys(groupOf(object), object.get(argument).key)?.toLowerCase();
}
