import { testRecordings } from '../evaluate/recordings.js';

const { TF_CLI_CONFIG_FILE } = process.env;
if (TF_CLI_CONFIG_FILE === undefined) throw new Error('Set TF_CLI_CONFIG_FILE');

testRecordings(new URL('../evaluate/cases-with-providers/', import.meta.url), { TF_CLI_CONFIG_FILE });
