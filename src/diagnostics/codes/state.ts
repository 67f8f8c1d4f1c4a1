import type { CodeTable } from './facts.js';

export const STATE = {
  'invalid-address': {
    meaning: 'This is not an address of the kind that the block needs; write that of a managed resource or a module.',
  },
  'invalid-import': {
    meaning:
      'An `import` block is malformed, repeated or misplaced; give each target one block, with an `id` or an `identity`.',
  },
  'missing-import-target': {
    meaning: 'Nothing declares the object to import into; correct the address, or add the `resource` block.',
  },
  'conflicting-move': {
    meaning:
      'A `moved` or `removed` block contradicts another, or the configuration; remove whichever is no longer true.',
    stopsPlan: true,
  },
  'unclear-removal': {
    meaning:
      'A `removed` block does not say whether it destroys, or has provisioners that never run; set `destroy` in its `lifecycle` (OpenTofu only).',
  },
} satisfies CodeTable;
