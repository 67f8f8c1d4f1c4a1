import type { CodeTable } from './facts.js';

export const FILES = {
  'syntax-error': {
    meaning: 'The text breaks the grammar of HCL or JSON here; mend the first such error in a block first.',
    losesArgument: true,
    stopsPlan: true,
  },
  'invalid-encoding': {
    meaning: 'The file is not UTF-8, or its lines end in a lone CR; save it as UTF-8 with LF or CRLF.',
  },
  'unreadable-file': {
    meaning:
      'A file or folder of the configuration cannot be read; check its path, its permissions and any link to it.',
  },
  'no-configuration': {
    meaning: 'One of several folders that were named holds no configuration; correct its path, or leave it out.',
  },
  'limit-exceeded': {
    meaning:
      'Something is larger than tfwalk takes, so it was checked in part or not at all; make it smaller or split it.',
  },
} satisfies CodeTable;
