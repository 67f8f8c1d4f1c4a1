import type { Layout } from '../graph/index.js';
import type { Expression } from '../hcl/index.js';
import { CONNECTION_SCHEMA, isSecretAttribute, type AttributeSchema } from '../providers/index.js';

/** Whether an argument of a body may be given a secret. */
export type SecretTest = (name: string, layout: Layout, expression?: Expression) => boolean;

/** The settings that policies ask about, and that are no credential in any provider. */
const HARMLESS_SETTINGS =
  /^(region|zone|location|project|environment|role_arn|(allowed|forbidden)_account_ids|(default_)?(tags|labels))$/;
const CREDENTIALS_OF_CONNECTIONS = /password|key|certificate/;

/** With no schema, any argument may be one. */
export const takesSecret: SecretTest = (name, { schema }) => {
  if (schema === CONNECTION_SCHEMA) return CREDENTIALS_OF_CONNECTIONS.test(name);
  const attribute = schema?.attributes.get(name);
  return !attribute || hasSecretPart(attribute);
};

/** In a provider block the schema is no guide: that of aws calls neither `secret_key` nor `token` sensitive. */
export const mayBeCredential: SecretTest = (name, _, expression) => {
  const isFlag = expression?.kind === 'literal' && expression.value.kind === 'bool';
  return !isFlag && !HARMLESS_SETTINGS.test(name);
};

function hasSecretPart(attribute: AttributeSchema): boolean {
  return isSecretAttribute(attribute) || [...(attribute.nested?.block.attributes.values() ?? [])].some(hasSecretPart);
}
