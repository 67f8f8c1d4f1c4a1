import { describe, expect, it } from 'vitest';
import { outcomeOf } from './console.js';
import differences from './differences.json' with { type: 'json' };
import { evaluateCall } from './evaluate-call.js';
import { readRecordings } from './recordings.js';

const recordings = readRecordings();

describe.each(['terraform', 'opentofu'] as const)('calls recorded from %s', (dialect) => {
  const differing = new Set(Object.values(differences).flatMap((calls) => calls[dialect]));
  const cases = recordings
    .map((recording) => ({ call: recording.call, want: recording[dialect] ?? recording.terraform }))
    // The walk finds a bad reference before anything is evaluated, so such a row says nothing about a function.
    .filter(({ want }) => !('error' in want && want.error === 'Invalid reference'));

  it.each(cases.filter(({ call }) => !differing.has(call)))('$call', async ({ call, want }) => {
    expect(outcomeOf(await evaluateCall(call, dialect))).toEqual(want);
  });

  it.each(cases.filter(({ call }) => differing.has(call)))('still differs on $call', async ({ call, want }) => {
    expect(outcomeOf(await evaluateCall(call, dialect))).not.toEqual(want);
  });
});
