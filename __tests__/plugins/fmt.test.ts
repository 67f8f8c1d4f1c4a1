import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { carelessFile } from '../fmt/arbitraries.js';
import { Project } from '../support/project.js';

it('writes the bytes that terraform fmt writes', async () => {
  const files = Object.fromEntries(
    fc.sample(carelessFile, { seed: 2, numRuns: 400 }).map((text, at) => [`${at}.tf`, text]),
  );
  const [ours, theirs] = [new Project(files), new Project(files)];
  const env = { ...theirs.environment, CHECKPOINT_DISABLE: '1' };
  execFileSync(`${process.env.PEERS}/bin/terraform`, ['fmt'], { cwd: theirs.directory, env });
  expect(await ours.cli(['fmt'])).toMatchObject({ exitCode: 0, stderr: '' });
  for (const name of Object.keys(files)) expect(ours.read(name), files[name]).toBe(theirs.read(name));
});
