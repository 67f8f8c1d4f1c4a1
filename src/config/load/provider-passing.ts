import type { Diagnostics, Range } from '../../diagnostics/index.js';
import type { Dialect } from '../dialect/dialect.js';
import {
  assumedProvider,
  emptyProviderBlock,
  providerAlreadyConfigured,
  providerNotAccepted,
  providerNotPassed,
  providerNotPassedOn,
  providerTypeMismatch,
  repeatedLegacyModule,
} from '../messages/providers.js';
import type { Module, ModuleCall, ModuleNode, PassedProvider, ProviderConfig } from '../model.js';
import { defaultProviderAddress, isProviderInDoubt, providerKey } from '../provider-names.js';
import { declaresProvider, isConfigured } from './provider-use.js';

/** Holds what each call under `parent` passes against what its module expects. `repeatedAt` is an ancestor's `count` or the like. */
export function checkProviderPassing(
  parent: ModuleNode,
  dialect: Dialect,
  diagnostics: Diagnostics,
  repeatedAt?: Range,
): void {
  for (const child of parent.children.values()) {
    const { call, module } = child;
    if (!call) continue;
    const repeater = call.repetition?.expression.range ?? call.dependsOn[0]?.range ?? repeatedAt;
    const configs = [...module.providerConfigs.values()].filter(({ broken }) => !broken);
    if (repeater && configs.some(isConfigured)) {
      diagnostics.push(repeatedLegacyModule(child.address, repeater, dialect));
    }
    warnOfEmptyBlocks(configs, diagnostics);
    if (!call.broken) {
      checkExpected(call, module, diagnostics);
      for (const passed of call.providers ?? []) checkAccepted(passed, parent.module, module, dialect, diagnostics);
    }
    checkProviderPassing(child, dialect, diagnostics, repeater);
  }
}

function warnOfEmptyBlocks(configs: readonly ProviderConfig[], diagnostics: Diagnostics): void {
  const warned = new Set<string>();
  for (const config of configs) {
    if (isConfigured(config) || warned.has(config.localName)) continue;
    warned.add(config.localName);
    diagnostics.push(emptyProviderBlock(config.localName, config.header));
  }
}

/** What a module lists in `configuration_aliases`. */
function aliasesOf(module: Module): string[] {
  return [...module.requiredProviders.values()].flatMap(({ localName, configurationAliases, needsDefaultPassed }) => [
    ...configurationAliases.map((alias) => providerKey({ localName, alias })),
    ...(needsDefaultPassed ? [localName] : []),
  ]);
}

function checkExpected({ providers = [], header }: ModuleCall, child: Module, diagnostics: Diagnostics): void {
  const passed = new Set(providers.map(({ inChild }) => providerKey(inChild)));
  const isLacking = (key: string): boolean => !passed.has(key) && !isConfigured(child.providerConfigs.get(key));
  for (const key of aliasesOf(child).filter(isLacking)) diagnostics.push(providerNotPassed(key, header));
  const passedOn = [...child.calls.values()].flatMap((call) => call.providers ?? []).map(({ inParent }) => inParent);
  for (const { localName, alias } of passedOn) {
    if (alias === undefined && declaresProvider(child, localName) && isLacking(localName)) {
      diagnostics.push(providerNotPassedOn(localName, header));
    }
  }
}

/** Here the reference tools take even an undeclared `terraform` for a provider of the hashicorp namespace. */
export function passedProviderAddress(module: Module, localName: string, dialect: Dialect): string {
  return module.requiredProviders.get(localName)?.address ?? defaultProviderAddress(localName, dialect);
}

function checkAccepted(
  { inChild, inParent }: PassedProvider,
  parent: Module,
  child: Module,
  dialect: Dialect,
  diagnostics: Diagnostics,
): void {
  const key = providerKey(inChild);
  const config = child.providerConfigs.get(key);
  const isAliasInDoubt = config ? config.broken : inChild.alias !== undefined && child.mayHaveLost(inChild.alias);
  if (isAliasInDoubt || isProviderInDoubt(child, inChild.localName) || isProviderInDoubt(parent, inParent.localName)) {
    return;
  }
  const wanted = passedProviderAddress(child, inChild.localName, dialect);
  if (isConfigured(config)) diagnostics.push(providerAlreadyConfigured(key, inChild.range));
  if (!child.requiredProviders.has(key) && !aliasesOf(child).includes(key) && (!config || isConfigured(config))) {
    const isAssumed = wanted.startsWith(defaultProviderAddress('', dialect));
    diagnostics.push(
      isAssumed ? assumedProvider(key, 'called', inChild.range) : providerNotAccepted(key, inChild.range),
    );
  }
  // Both reference tools look up the child's name in the parent first, whatever is passed for it.
  const given =
    parent.requiredProviders.get(key)?.address ?? passedProviderAddress(parent, inParent.localName, dialect);
  if (given === wanted) return;
  const fitsAnotherName = [...child.requiredProviders.values()].some(({ address }) => address === given);
  diagnostics.push(providerTypeMismatch(given, wanted, (fitsAnotherName ? inChild : inParent).range));
}
