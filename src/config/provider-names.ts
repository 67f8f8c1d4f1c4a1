import type { Dialect } from './dialect/dialect.js';
import type { Module, ProviderReference } from './model.js';
import { normaliseProviderPart } from './provider-address.js';

export const BUILT_IN_PROVIDER = 'terraform.io/builtin/terraform';

/** `aws` or `aws.west`, as in `Module.providerConfigs`. */
export function providerKey({ localName, alias }: Pick<ProviderReference, 'localName' | 'alias'>): string {
  return alias === undefined ? localName : `${localName}.${alias}`;
}

/** The local name that a resource type implies: its first word. */
export function impliedLocalName(type: string): string {
  const [word = type] = type.split('_', 1);
  return normaliseProviderPart(word) ?? word;
}

export function defaultProviderAddress(type: string, { registryHost }: Dialect): string {
  return `${registryHost}/hashicorp/${normaliseProviderPart(type) ?? type}`;
}

/** What a local name means when no requirement gives it a source. */
export function impliedProviderAddress(localName: string, dialect: Dialect): string {
  return localName === 'terraform' ? BUILT_IN_PROVIDER : defaultProviderAddress(localName, dialect);
}

export function providerAddressOf(module: Module, localName: string, dialect: Dialect): string {
  return module.requiredProviders.get(localName)?.address ?? impliedProviderAddress(localName, dialect);
}

/** Whether an error that is already reported leaves it open which provider a local name means. */
export function isProviderInDoubt(module: Module, localName: string): boolean {
  const required = module.requiredProviders.get(localName);
  return required ? required.broken : module.mayHaveLost('source') && module.mayHaveLost(localName);
}
