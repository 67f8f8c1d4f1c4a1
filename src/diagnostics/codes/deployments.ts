import type { CodeTable } from './facts.js';

export const DEPLOYMENTS = {
  'invalid-tfwalk-file': {
    meaning: 'A setting in .tfwalk.hcl has a value that tfwalk cannot use; correct it as the message says.',
  },
  'invalid-atlantis-file': {
    meaning: 'atlantis.yaml is not YAML, or has the wrong shape, so Atlantis cannot plan from it; correct it.',
  },
  'missing-root': {
    meaning: 'A declaration names a folder that holds no configuration; correct the path, or remove the declaration.',
  },
  'missing-variable-file': {
    meaning: 'A deployment names a variable file that is not there; correct the path, which starts at the root.',
  },
} satisfies CodeTable;
