import type { Scope } from './tables.js';

/** For a key that only the row's `within` narrows. */
export const PARENT: Scope = { wording: '', keyOf: () => '' };

export const WORLD: Scope = { wording: 'in the whole cloud', keyOf: () => '' };

/** For the keys of nested blocks. */
export const OBJECT: Scope = { wording: 'among these blocks', keyOf: ({ address }) => address };
