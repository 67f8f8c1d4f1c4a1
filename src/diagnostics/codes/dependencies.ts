import type { CodeTable } from './facts.js';

export const DEPENDENCIES = {
  'invalid-module-source': {
    meaning: 'The `source` is malformed or leads to no folder; correct it, starting a local path with `./`.',
    losesDependency: true,
  },
  'module-unavailable': {
    meaning:
      'A module could not be downloaded, so the run is incomplete; check its address, the credentials and the network.',
    incomplete: true,
  },
  'module-unchecked': {
    meaning:
      'A module was left out, since the run is offline or its kind of source needs `init`; run online, or run `init` first.',
  },
  'provider-unavailable': {
    meaning:
      'A provider could not be found, downloaded or started, so the run is incomplete; check its `source`, the credentials and the network.',
    incomplete: true,
  },
  'plugin-failed': {
    meaning:
      "A provider's plugin crashed or hung while it checked a block, so the run is incomplete; run again, or try another version of the provider.",
    incomplete: true,
  },
  'provider-not-allowed': {
    meaning: "A provider's plugin may not be started, so at most its schema was used; if you trust it, allow it.",
  },
  'provider-offline': {
    meaning: "The run is offline, so at most the provider's schema was used; run online for its own validators.",
  },
  'provider-override': {
    meaning:
      'The CLI configuration takes a provider from a development folder; remove `dev_overrides` to check against a release.',
  },
  'newer-than-required-provider': {
    meaning: 'This fails with the lowest version of a provider that the constraints allow; raise that constraint.',
  },
  'no-matching-version': {
    meaning: 'No available version of a provider or module meets the constraints; loosen them.',
    losesDependency: true,
  },
  'invalid-lock-file': {
    meaning: 'The lock file is malformed; correct it, or delete it and run `init`.',
    losesDependency: true,
  },
  'lock-conflict': {
    meaning:
      'The locked version of a provider no longer meets the constraints; run `init -upgrade` and commit the lock file.',
    aboutLockFile: true,
    losesDependency: true,
  },
  'locked-version-gone': {
    meaning: 'The locked version of a provider is no longer offered; run `init -upgrade` and commit the lock file.',
    aboutLockFile: true,
    losesDependency: true,
  },
  'lock-hash-mismatch': {
    meaning:
      "A provider's package matches no hash in the lock file; lock it for this platform too, and distrust it if it already is.",
    aboutLockFile: true,
    losesDependency: true,
  },
} satisfies CodeTable;
