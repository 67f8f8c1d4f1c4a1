import { readRecordings } from '../recorded/archive.js';
import { testLaws } from './laws.js';

testLaws(readRecordings(new URL('../evaluate/cases/', import.meta.url)));
