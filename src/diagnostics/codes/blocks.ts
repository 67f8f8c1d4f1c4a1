import type { CodeTable } from './facts.js';

export const BLOCKS = {
  'unsupported-argument': {
    meaning: 'This block has no argument of that name; correct the name, or remove the argument.',
    losesArgument: true,
    notInSchema: true,
    mayBeNewFeature: true,
  },
  'unsupported-block': {
    meaning: 'No block of that type can stand here; correct the type, or write it as an argument if it is one.',
    losesArgument: true,
    notInSchema: true,
    mayBeNewFeature: true,
  },
  'missing-argument': {
    meaning: 'A required argument is not set; add it.',
    mayBeNewFeature: true,
  },
  'missing-block': {
    meaning: 'A required nested block is absent, or there are too few; add one.',
  },
  'duplicate-argument': {
    meaning: 'An argument is set twice in one block; keep one.',
    losesArgument: true,
  },
  'duplicate-block': {
    meaning: 'There are more blocks of this type than are allowed here; merge them.',
  },
  'duplicate-declaration': {
    meaning: 'Two things of one kind have the same name in a module; rename or remove one.',
  },
  'invalid-labels': {
    meaning: 'A block has too few or too many labels; give it those that the message lists.',
  },
  'invalid-name': {
    meaning: 'This name is malformed or reserved; choose another.',
  },
  'invalid-keyword': {
    meaning: 'This argument takes one of a few bare words; write one of them.',
    mayBeNewFeature: true,
  },
  'invalid-dynamic-block': {
    meaning: 'A `dynamic` block is malformed; give it a collection in `for_each` and one `content` block.',
  },
  'invalid-override': {
    meaning:
      'An override file changes something that is not declared or cannot be overridden; correct the name, or move it to an ordinary file.',
  },
  'deprecated-syntax': {
    meaning: 'This is an older way to write it, which still works; use the form that the message gives.',
  },
} satisfies CodeTable;
