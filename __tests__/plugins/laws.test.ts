import { testLaws } from '../changes/laws.js';
import { readRecordings } from '../recorded/archive.js';

testLaws(
  ['../evaluate/cases-with-providers/', '../changes/cases/'].flatMap((folder) =>
    readRecordings(new URL(folder, import.meta.url)),
  ),
  { TF_CLI_CONFIG_FILE: process.env.TF_CLI_CONFIG_FILE },
);
