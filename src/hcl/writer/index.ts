export { writeKey, writeString } from './strings.js';
export { writeBody, writeValue, type WritableItem } from './write.js';
