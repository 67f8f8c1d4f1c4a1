import { DIGESTS } from './crypto.js';

export const TEMPLATE_FUNCTIONS: ReadonlySet<string> = new Set(['templatefile', 'templatestring']);

/** Functions that read files or directories. */
export const FILE_FUNCTIONS: ReadonlySet<string> = new Set([
  'file',
  'filebase64',
  'fileexists',
  'fileset',
  'templatefile',
  ...Array.from(DIGESTS.keys(), (name) => `file${name}`),
]);
