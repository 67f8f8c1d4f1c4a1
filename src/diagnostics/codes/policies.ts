import type { CodeTable } from './facts.js';

export const POLICIES = {
  'policy-failed': {
    meaning: "A condition of one of your team's policies is false here; change the configuration as its message says.",
  },
  'invalid-policy-file': {
    meaning:
      'A policy, its test or one of its inputs has a setting that cannot be used; correct it as the message says.',
  },
} satisfies CodeTable;
