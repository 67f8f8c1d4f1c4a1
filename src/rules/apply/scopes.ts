import type { NameScope } from './tables.js';

/** For a key that only the row's `within` narrows. */
export const PARENT: NameScope = { wording: '', keyOf: () => '' };

export const WORLD: NameScope = { wording: 'in the whole cloud', keyOf: () => '' };

/** For the keys of nested blocks. */
export const OBJECT: NameScope = { wording: 'among these blocks', keyOf: ({ address }) => address };
