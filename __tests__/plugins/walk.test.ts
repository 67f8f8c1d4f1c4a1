import { testRecordings } from '../walk/recordings.js';

const { TF_CLI_CONFIG_FILE } = process.env;
if (TF_CLI_CONFIG_FILE === undefined) throw new Error('Set TF_CLI_CONFIG_FILE');

testRecordings(new URL('../walk/recorded-with-providers.jsonl', import.meta.url), { TF_CLI_CONFIG_FILE });
