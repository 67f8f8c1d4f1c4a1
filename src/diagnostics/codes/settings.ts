import type { CodeTable } from './facts.js';

export const SETTINGS = {
  'unsupported-version': {
    meaning: "`required_version` excludes the version in use, or contradicts another module's; change one of them.",
  },
  'invalid-version-constraint': {
    meaning: 'This is not a version constraint; write one such as `"~> 1.2"`.',
  },
  'unsupported-language': {
    meaning:
      'The module asks for an experiment or an edition of the language that no release has; remove the argument.',
    mayBeNewFeature: true,
  },
  'assumed-opentofu': {
    meaning:
      'The `.tf` files use what only OpenTofu accepts, and nothing names the tool; add a lock file or `.opentofu-version`.',
  },
  'invalid-backend': {
    meaning: 'The backend does not exist, or stands beside a `cloud` block; keep one valid place for the state.',
    mayBeNewFeature: true,
  },
  'ignored-backend': {
    meaning:
      'A called module has a backend, which has no effect; remove it unless the module is also a root (OpenTofu only).',
  },
  'invalid-test-file': {
    meaning:
      'A test file breaks a rule of the test language; correct it as the message says, or leave tests out with `--no-tests`.',
    mayBeNewFeature: true,
  },
  'test-failed': {
    meaning:
      'A run of a test file does not come out as its `assert` or `expect_failures` says; mend the module, or the test.',
  },
  'unused-test-override': {
    meaning:
      'A test overrides something that the configuration does not have; correct the target, or remove the block.',
  },
} satisfies CodeTable;
