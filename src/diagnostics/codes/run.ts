import type { CodeTable } from './facts.js';

export const RUN = {
  'resource-drift': {
    meaning:
      'A saved plan shows that an object was changed or deleted outside Terraform; apply, or change the configuration to match.',
  },
  'internal-error': {
    meaning:
      'A bug in tfwalk kept it from checking one root, so the run is incomplete; report it with the text of the message.',
    incomplete: true,
  },
} satisfies CodeTable;
