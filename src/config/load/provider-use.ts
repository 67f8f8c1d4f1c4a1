import { textOf, type Diagnostics } from '../../diagnostics/index.js';
import { isEmptyBody, traversalsOf, type Expression } from '../../hcl/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { assumedProvider, invalidProviderKey, providerRequiredTwice, sharedForEach } from '../messages/providers.js';
import type { Module, ModuleCall, ProviderConfig, ProviderReference, Repetition } from '../model.js';
import { defaultProviderAddress, impliedProviderAddress, isProviderInDoubt, providerKey } from '../provider-names.js';

/** An empty provider block configures nothing: it only says that the module expects to be given a configuration. */
export function isConfigured(config: ProviderConfig | undefined): boolean {
  return config !== undefined && (config.constraint !== undefined || !isEmptyBody(config.body));
}

/** How a module names and uses providers, as far as that does not depend on who calls it. */
export function checkProviderUse(module: Module, dialect: Dialect, diagnostics: Diagnostics): void {
  checkLocalNames(module, dialect, diagnostics);
  for (const { provider, providerIsExplicit, mode, repetition, broken } of module.resources.values()) {
    if (!providerIsExplicit || broken) continue;
    checkInstanceKey(module, provider, 'resource', mode === 'managed' ? repetition : undefined, diagnostics);
  }
  for (const call of module.calls.values()) if (!call.broken) checkPassedProviders(module, call, diagnostics);
}

function checkLocalNames(module: Module, dialect: Dialect, diagnostics: Diagnostics): void {
  const nameByAddress = new Map<string, string>();
  const blockNames = Array.from(module.providerConfigs.values(), ({ localName }) => localName);
  for (const { localName, address, range, broken } of module.requiredProviders.values()) {
    if (broken) continue;
    const namesIt = (name: string): boolean => name !== localName && defaultProviderAddress(name, dialect) === address;
    const other = nameByAddress.get(address) ?? blockNames.find(namesIt);
    if (other !== undefined) diagnostics.push(providerRequiredTwice(address, [other, localName], range));
    nameByAddress.set(address, localName);
  }
  for (const { provider, providerIsExplicit, header } of module.resources.values()) {
    if (providerIsExplicit || module.requiredProviders.has(provider.localName)) continue;
    const address = impliedProviderAddress(provider.localName, dialect);
    const declared = nameByAddress.get(address);
    if (declared !== undefined) {
      diagnostics.push(providerRequiredTwice(address, [declared, provider.localName], header));
    }
  }
}

/** Whether the module says what the name of a default configuration means. */
export function declaresProvider(module: Module, localName: string): boolean {
  return module.requiredProviders.has(localName) || isConfigured(module.providerConfigs.get(localName));
}

function checkPassedProviders(
  module: Module,
  { providers = [], repetition }: ModuleCall,
  diagnostics: Diagnostics,
): void {
  for (const { inChild, inParent } of providers) {
    const { localName, alias, range } = inParent;
    if (inChild.key) diagnostics.push(invalidProviderKey('unexpected', 'module', inChild.key.range));
    checkInstanceKey(module, inParent, 'module', repetition, diagnostics);
    if (alias === undefined && !declaresProvider(module, localName) && !isProviderInDoubt(module, localName)) {
      diagnostics.push(assumedProvider(localName, 'calling', range));
    }
  }
}

function checkInstanceKey(
  module: Module,
  reference: ProviderReference,
  user: 'resource' | 'module',
  repetition: Repetition | undefined,
  diagnostics: Diagnostics,
): void {
  const config = module.providerConfigs.get(providerKey(reference));
  if (config ? config.broken : module.mayHaveLost(reference.alias ?? reference.localName)) return;
  const { key, range } = reference;
  if (!config?.forEach) {
    if (key) diagnostics.push(invalidProviderKey('unexpected', user, isConfigured(config) ? key.range : range));
  } else if (!key) {
    diagnostics.push(invalidProviderKey('missing', user, range));
  } else if (repetition?.kind === 'for_each' && isSameCollection(repetition.expression, config.forEach)) {
    diagnostics.push(sharedForEach(user, repetition.expression.range));
  }
}

/** As in OpenTofu, only expressions in the native syntax are compared. */
function isSameCollection(left: Expression, right: Expression): boolean {
  const spelling = (expression: Expression): string => textOf(expression.range).replace(/[\s(),]/g, '');
  return left.kind !== 'json-string' && traversalsOf(left).length > 0 && spelling(left) === spelling(right);
}
