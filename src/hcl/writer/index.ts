export { writeBody, writeValue, type WritableItem } from './write.js';
