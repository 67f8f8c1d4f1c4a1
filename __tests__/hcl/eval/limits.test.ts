import { describe, expect, it } from 'vitest';
import { LIMITS, type LimitName } from '../../../src/diagnostics/index.js';
import { stringValue, type Value } from '../../../src/values/index.js';
import { run } from './harness.js';

/** Evaluates `step` again and again on its own result, as a chain of locals does, up to the first problem. */
function firstProblemOfChain(step: string): string | undefined {
  let last: Value = stringValue('seed');
  for (let link = 0; link < 1000; link++) {
    const { value, diagnostics } = run(step, { last });
    if (diagnostics[0]) return diagnostics[0].detail;
    last = value;
  }
  return undefined;
}

describe('limits', () => {
  it.each<[string, LimitName]>([
    ['"${last}${last}"', 'stringLength'],
    ['[last, last]', 'valueSize'],
    ['{ a = last, b = last }', 'valueSize'],
    ['var.b ? [last, last] : [last, last]', 'valueSize'],
    ['try([last, last], 0)', 'valueSize'],
    ['[last]', 'nesting'],
    ['var.b ? { a = last } : null', 'nesting'],
  ])('stop a chain of %s', (step, limit) => {
    expect(firstProblemOfChain(step)).toContain(LIMITS[limit].of);
  });

  it('stop a loop that does too much work, even inside can()', () => {
    const long = stringValue('x'.repeat(8_000_000));
    const { diagnostics } = run('can([for i in range(1000) : coalesce(long)])', { long });
    expect(diagnostics.map(({ detail }) => detail)).toEqual([expect.stringContaining(LIMITS.evaluationSteps.of)]);
  });

  it('allow a long chain of operators', () => {
    expect(run(Array(1900).fill('1').join(' + '))).toMatchObject({ value: { value: 1900 }, diagnostics: [] });
  });
});
