export { argumentsOf } from './arguments.js';
export { Differences, differWhereWritten } from './differences.js';
export type * from './draft.js';
export { attributedTo, identityOfNew } from './existing-values.js';
export { Moves } from './moves.js';
export { digestOfNamedFiles } from './named-files.js';
export { ChangePlanner } from './planner.js';
export { gapsIn, stateAfter } from './state-after.js';
export { Texts, TOKEN } from './texts.js';
