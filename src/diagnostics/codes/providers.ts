import type { CodeTable } from './facts.js';

export const PROVIDERS = {
  'unknown-resource-type': {
    meaning: 'This version of the provider has no such type; correct the name, the kind of block or the version.',
  },
  'provider-validation': {
    meaning:
      'The provider or provisioner itself rejects this configuration, in its own words; change the value as it says.',
    titledByProvider: true,
  },
  'cluster-not-yet-created': {
    meaning:
      'A `kubernetes_manifest` needs its cluster while it is planned, and the same plan may have to create that cluster; create the cluster first, or use another kind of resource.',
    settledByBase: true,
  },
  'provider-warning': {
    meaning: 'The provider accepts this configuration but warns of it, in its own words; follow its advice.',
    titledByProvider: true,
  },
  'undeclared-provider': {
    meaning:
      'No provider configuration has this alias; correct it, add the `provider` block, or pass it to the module.',
  },
  'invalid-provider-reference': {
    meaning:
      'This does not name a provider configuration; write `NAME` or `NAME.ALIAS`, with a key only if that has `for_each`.',
  },
  'invalid-provider-requirement': {
    meaning:
      'An entry of `required_providers` is malformed or misplaced; give it a `source` and a `version` inside the `terraform` block.',
    mayBeNewFeature: true,
  },
  'invalid-provider-passing': {
    meaning:
      'The providers that a module is given do not fit those that it declares or configures; make `providers` and its `required_providers` agree.',
  },
  'provider-not-passed-on': {
    meaning: 'A called module hands on a provider that it is not explicitly given; pass it in `providers`.',
  },
  'ambiguous-provider-name': {
    meaning:
      'A provider has two local names, or is passed under a name that is not declared; declare it once in `required_providers`.',
  },
  'shared-provider-for-each': {
    meaning:
      'A provider and its user repeat over the same collection, so an instance could never be destroyed; give the provider its own (OpenTofu only).',
  },
} satisfies CodeTable;
