import type { Range } from '../../diagnostics/index.js';
import type { Dialect } from '../dialect/dialect.js';
import type { Module, WrittenConstraint } from '../model.js';
import { normaliseProviderPart } from '../provider-address.js';
import { impliedLocalName, isProviderInDoubt, providerAddressOf } from '../provider-names.js';

export interface ProviderNeed {
  /** `registry.terraform.io/hashicorp/aws`. */
  readonly address: string;
  readonly constraints: readonly WrittenConstraint[];
  /** The line that asks for it: a requirement if there is one, or else its first use. */
  readonly range: Range;
}

export interface ProviderMention {
  readonly localName: string;
  readonly range: Range;
  readonly constraint?: WrittenConstraint | undefined;
}

/** The providers that some modules need, required or implied. `fromTests` are mentions on behalf of the first module. */
export function providerNeedsOf(
  modules: readonly Module[],
  fromTests: readonly ProviderMention[],
  dialect: Dialect,
): ProviderNeed[] {
  const needs = new Map<string, ProviderNeed & { constraints: WrittenConstraint[] }>();
  const add = (module: Module, mentions: Iterable<ProviderMention>): void => {
    for (const { localName, range, constraint } of mentions) {
      if (isProviderInDoubt(module, localName)) continue;
      const address = providerAddressOf(module, localName, dialect);
      const need = needs.get(address) ?? { address, constraints: [], range };
      if (constraint) need.constraints.push(constraint);
      needs.set(address, need);
    }
  };
  for (const module of modules) add(module, module.requiredProviders.values());
  for (const module of modules) add(module, usesOf(module));
  if (modules[0]) add(modules[0], fromTests);
  return [...needs.values()];
}

function* usesOf({ providerConfigs, resources, imports }: Module): Generator<ProviderMention> {
  for (const { localName, header, constraint, broken } of providerConfigs.values()) {
    if (!broken) yield { localName, range: header, constraint };
  }
  for (const { provider, broken } of resources.values()) if (!broken) yield provider;
  for (const { to, provider, header } of imports) {
    // Without a resource block, the configuration is generated from the provider's schema.
    if (!to.resource || to.modules.length > 0 || resources.has(to.resource.address)) continue;
    const localName = provider?.localName ?? impliedLocalName(to.resource.type);
    if (normaliseProviderPart(localName) !== undefined) yield { localName, range: header };
  }
}
