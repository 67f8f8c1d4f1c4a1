import { readRecordings as read } from '../recorded/archive.js';

export const readRecordings = () => read(new URL('cases/', import.meta.url));
