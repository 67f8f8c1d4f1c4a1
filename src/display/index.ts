export { ChangeDisplay, type AttributeChange } from './attribute-changes.js';
export { Concealer, concealedKindOf, concealmentOf, secrecyIn, type SchemaValue, type Showable } from './concealer.js';
export { spell } from './spelling.js';
export type { ValueEdit } from './value-diff.js';
