import { describe, expect, it } from 'vitest';
import { OPENTOFU, TERRAFORM } from '../../src/config/index.js';
import { problemsOf } from './harness.js';
import { NO_PLACE, readRecordings, RECORDED_VERSIONS } from './recordings.js';

const recordings = readRecordings();

function isError(problem: string): boolean {
  return !problem.includes(' warning: ');
}

describe.each([TERRAFORM, OPENTOFU])('as $product', (dialect) => {
  const rows = recordings.flatMap(({ name, files, [dialect.name]: wanted }) =>
    wanted ? [{ name, files, wanted }] : [],
  );

  // The reference tools stop at the first stage that fails, so an invalid configuration may get more errors here.
  it.each(rows)('reports what the reference tool reports: $name', async ({ files, wanted }) => {
    const got = await problemsOf(files, { dialect, version: RECORDED_VERSIONS[dialect.name] });
    const withoutPlaces = got.map((problem) => problem.replace(/^\S+/, NO_PLACE));
    expect([...got, ...withoutPlaces]).toEqual(expect.arrayContaining([...wanted]));
    expect(got.some(isError)).toBe(wanted.some(isError));
  });
});
