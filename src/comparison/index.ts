export { compareDeployment, compareInFull, proveUnchanged, withRenames, type Side } from './compare.js';
export type { Comparison, Rename } from './comparison.js';
export { anyOf, underOtherValues, withOldStateLeft } from './other-values.js';
export { placeOfChange } from './places.js';
export { editBehind, originFinder } from './cascade.js';
