import type { CodeTable } from './facts.js';

export const META_ARGUMENTS = {
  'invalid-repetition': {
    meaning:
      "The block's `count`, `for_each` or `enabled` is unusable; set just one, to a whole number, a map or set of strings, or a bool.",
  },
  'unknown-until-apply': {
    meaning:
      'The instances depend on a value known only after apply, so a first plan fails; derive them from the configuration (an error under `--empty-state`).',
  },
  'invalid-meta-argument': {
    meaning:
      'A part of `depends_on` or `lifecycle` is malformed, or does not apply to this kind of block; correct or remove it.',
    mayBeNewFeature: true,
  },
  'redundant-ignore-changes': {
    meaning: '`ignore_changes` lists an attribute that only the provider sets; take it out.',
  },
  'unknown-provisioner': {
    meaning: 'There is no provisioner of that name; use `file`, `local-exec` or `remote-exec`.',
  },
  'invalid-provisioner': {
    meaning:
      'A provisioner breaks a rule on when it runs or what it may read; at destroy time, read values through `self`.',
  },
  'invalid-action-trigger': {
    meaning: 'An `action_trigger` block is malformed; list each event once, and only actions of this module.',
    mayBeNewFeature: true,
  },
} satisfies CodeTable;
