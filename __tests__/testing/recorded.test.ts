import { testRunRecordings } from './recordings.js';

testRunRecordings(new URL('cases/', import.meta.url));
