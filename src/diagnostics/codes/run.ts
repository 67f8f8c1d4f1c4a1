import type { CodeTable } from './facts.js';

export const RUN = {
  'resource-drift': {
    meaning:
      'A saved plan shows that an object was changed or deleted outside Terraform; apply, or change the configuration to match.',
  },
  'check-switched-off': {
    meaning:
      'The change adds an exclusion or an ignore, or takes away a check or a deployment, which hides what is named; make sure that this is meant.',
    cannotBeIgnored: true,
  },
  'internal-error': {
    meaning:
      'A bug in tfwalk kept it from checking one root, so the run is incomplete; report it with the text of the message.',
    incomplete: true,
  },
} satisfies CodeTable;
