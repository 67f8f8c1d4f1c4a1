import { testRecordings } from './recordings.js';

testRecordings(new URL('recorded.jsonl', import.meta.url));
