import { joinKeys } from '../argument.js';
import type { CloudObject } from '../cloud-object.js';
import { namesIn, type NameScope } from '../tables.js';

/** The provider's arguments that can lead to another account. */
export const CREDENTIALS = namesIn(`access_key profile assume_role assume_role_with_web_identity shared_config_files
  shared_credentials_files allowed_account_ids`);

/** China, GovCloud and the like have names of their own, and so has a service that only speaks S3's protocol. */
function cloudOf(object: CloudObject): string | undefined {
  const partition = /^(cn|us-gov|eusc|\w+-iso\w?)-/.exec(object.inherited('region').known ?? '')?.[1] ?? '';
  return joinKeys(partition, object.providerSetting('endpoints'));
}

/** Two configurations reach one account when they assume a role in it, or get their credentials in the same way. */
function accountOf(object: CloudObject): string | undefined {
  const role = object.provider.all('assume_role.*.role_arn').at(-1)?.key ?? '';
  const account = /^arn:[^:]+:iam::([^:]+):/.exec(role)?.[1];
  return joinKeys(cloudOf(object), account ?? joinKeys(...CREDENTIALS.map((name) => object.providerSetting(name))));
}

function regionOf(object: CloudObject): string | undefined {
  // A region that is not set comes from the profile, which the account's key may leave out.
  const region = object.inheritedKey('region');
  return joinKeys(accountOf(object), region, region === '' ? object.providerSetting('profile') : '');
}

export const PARTITION: NameScope = { wording: 'in all of AWS', keyOf: cloudOf };
export const ACCOUNT: NameScope = { wording: 'in an account, whatever the region', keyOf: accountOf };
export const REGION: NameScope = { wording: 'in an account and region', keyOf: regionOf };
