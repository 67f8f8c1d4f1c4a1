import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { fuzz, type Trial } from '../../scripts/fuzz/run.js';
import { readSamples } from '../../scripts/fuzz/samples.js';

const FOLDERS = ['..', '../../examples'].map((folder) => fileURLToPath(new URL(folder, import.meta.url)));

it('survives mutations of the recorded cases, at every stage', async () => {
  const trials: Trial[] = [];
  for await (const trial of fuzz(readSamples(FOLDERS), 1, 8000)) trials.push(trial);
  expect(trials.filter(({ fault }) => fault !== undefined)).toEqual([]);
  expect(new Set(trials.map(({ passed }) => passed))).toEqual(new Set(['nothing', 'parser', 'everything']));
});
