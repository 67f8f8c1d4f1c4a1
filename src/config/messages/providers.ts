import { describePlace, error, quote, suggest, warning, type Diagnostic, type Range } from '../../diagnostics/index.js';
import type { Dialect } from '../dialect/dialect.js';

export function invalidProviderName(
  name: string,
  normal: string | undefined,
  subject: Range,
  title = 'Invalid provider local name',
): Diagnostic {
  const advice =
    normal === undefined
      ? 'Use lower-case letters and digits, with single dashes between them'
      : `Write ${quote(normal)}`;
  return error('invalid-name', title, `${quote(name)} cannot be the name of a provider. ${advice}.`, subject);
}

export function invalidProviderReference(subject: Range): Diagnostic {
  const detail = "Write a provider's local name here, or the name and an alias: aws or aws.west.";
  return error('invalid-provider-reference', 'Invalid provider configuration reference', detail, subject);
}

export function invalidRequirement(title: string, advice: string, subject: Range): Diagnostic {
  return error('invalid-provider-requirement', title, advice, subject);
}

export function computedRequirement(localName: string, key: string, subject: Range): Diagnostic {
  const detail =
    `A ${key} from a variable or a local value needs Terraform 1.17. tfwalk does not work it out, so the blocks of ` +
    `${quote(localName)} are not checked against their provider. Write it as a plain string to have them checked.`;
  return warning('invalid-provider-requirement', 'Computed provider requirement', detail, subject);
}

export function unknownRequirementKey(key: string, known: readonly string[], subject: Range): Diagnostic {
  const { hint, fix } = suggest(key, known, subject);
  const detail = `A requirement has a source, a version and configuration_aliases, but no ${quote(key)}.${hint}`;
  return error('invalid-provider-requirement', 'Invalid required_providers object', detail, subject, { fix });
}

export function versionInProviderBlock(subject: Range): Diagnostic {
  const title = 'Version constraints inside provider configuration blocks are deprecated';
  return warning(
    'deprecated-syntax',
    title,
    'Move this constraint to required_providers in the terraform block.',
    subject,
  );
}

export function emptyProviderBlock(localName: string, subject: Range): Diagnostic {
  const detail = `A called module needs no empty block to receive ${quote(localName)}. Declare it in required_providers, with configuration_aliases for any alias.`;
  return warning('deprecated-syntax', 'Redundant empty provider block', detail, subject);
}

export function forEachWithoutAlias(subject: Range): Diagnostic {
  const detail = "A provider's default configuration has one instance only. Give this block an alias.";
  return error('invalid-repetition', 'Alias required when using "for_each"', detail, subject);
}

export function invalidProviderForEach(subject: Range): Diagnostic {
  const detail = "A provider's for_each takes a map, or a set of strings, that is not null, sensitive or ephemeral.";
  return error('invalid-repetition', 'Invalid for_each argument', detail, subject);
}

const KEY_PROBLEMS = {
  missing: 'This provider configuration has for_each. Choose one of its instances with a key in brackets.',
  unexpected: 'Only a provider configuration with for_each, named in its own module, takes a key. Remove the key.',
};

export function invalidProviderKey(problem: keyof typeof KEY_PROBLEMS, user: string, subject: Range): Diagnostic {
  return error('invalid-provider-reference', `Invalid ${user} provider configuration`, KEY_PROBLEMS[problem], subject);
}

export function sharedForEach(user: string, subject: Range): Diagnostic {
  const detail = `Removing a key would remove the provider instance together with the ${user} that it has to destroy. Give the provider a collection that can outlast this one.`;
  return warning('shared-provider-for-each', `Provider configuration for_each matches ${user}`, detail, subject);
}

export function providerPassedTwice(name: string, subject: Range, first: Range): Diagnostic {
  const detail = `${name} is already passed at ${describePlace(first)}. Remove one of the two.`;
  return error('invalid-provider-passing', 'Duplicate provider address', detail, subject);
}

export function providerRequiredTwice(address: string, names: readonly [string, string], subject: Range): Diagnostic {
  const detail = `${address} goes by both ${quote(names[0])} and ${quote(names[1])} in this module. Use one local name for it.`;
  return warning('ambiguous-provider-name', 'Duplicate required provider', detail, subject);
}

export function assumedProvider(name: string, side: 'calling' | 'called', subject: Range): Diagnostic {
  const detail = `The ${side} module does not declare ${quote(name)}, so a provider of the hashicorp namespace is assumed. Declare it in that module's required_providers.`;
  return warning('ambiguous-provider-name', 'Reference to undefined provider', detail, subject);
}

export function providerNotAccepted(name: string, subject: Range): Diagnostic {
  const detail = `The called module does not declare ${quote(name)}. Add it to that module's required_providers, or do not pass it.`;
  return error('invalid-provider-passing', 'Reference to undefined provider', detail, subject);
}

export function providerNotPassed(name: string, subject: Range): Diagnostic {
  const detail = `The called module needs the provider configuration ${name}. Pass one for it in "providers".`;
  return error('invalid-provider-passing', 'Missing required provider configuration', detail, subject);
}

export function providerNotPassedOn(name: string, subject: Range): Diagnostic {
  const detail = `The called module passes ${quote(name)} on to a module of its own, but is not given it. Pass it in "providers".`;
  return warning('provider-not-passed-on', 'Missing required provider configuration', detail, subject);
}

export function providerAlreadyConfigured(name: string, subject: Range): Diagnostic {
  const detail = `The called module configures ${name} itself. Remove that provider block, or do not pass it.`;
  return error('invalid-provider-passing', 'Cannot override provider configuration', detail, subject);
}

export function repeatedLegacyModule(address: string, subject: Range, dialect: Dialect): Diagnostic {
  const detail = `${address} configures a provider itself, which rules out this argument. Configure the provider in the caller and pass it in.`;
  return error('invalid-provider-passing', dialect.titles.repeatedLegacyModule, detail, subject);
}

export function providerTypeMismatch(given: string, wanted: string, subject: Range): Diagnostic {
  const detail = `This configuration is for ${given}, but it is used where ${wanted} is expected. Check the sources in required_providers.`;
  return error('invalid-provider-passing', 'Provider type mismatch', detail, subject);
}
