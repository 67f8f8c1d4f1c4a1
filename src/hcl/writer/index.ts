export { writeBody, writeValue } from './write.js';
export type { Writable, WritableItem } from './write.js';
