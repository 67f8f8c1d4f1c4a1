import type { CodeTable } from './facts.js';

export const TERRAGRUNT = {
  'invalid-include': {
    meaning:
      'An included file is not there, or includes another itself; correct the path, or include both from the unit.',
  },
  'missing-unit': {
    meaning: 'A dependency names a folder that holds no unit; correct the path.',
  },
  'invalid-generate': {
    meaning:
      'A `generate` block would replace a file that its `if_exists` protects; choose another path, or `overwrite`.',
  },
  'misspelt-input': {
    meaning: 'An input names no variable, and is close to one that nothing sets; correct its name.',
  },
  'module-not-copied': {
    meaning:
      "A module calls one outside the folder that Terragrunt copies; move the `//` in the unit's `source` above both.",
  },
} satisfies CodeTable;
