import { testRecordings } from './recordings.js';

testRecordings(new URL('cases/', import.meta.url));
