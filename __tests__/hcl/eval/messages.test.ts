import { describe, expect, it } from 'vitest';
import { run } from './harness.js';

describe('messages', () => {
  it.each(['{ name = 1 }.nmae', '{ name = 1 }["nmae"]', 'tomap({ name = 1 }).nmae', '[{ name = 1 }][*].nmae'])(
    'name the near key in %s, and offer no fix',
    (source) => {
      expect(run(source).diagnostics.map(({ detail, fix }) => [detail.endsWith('Did you mean "name"?'), fix])).toEqual([
        [true, undefined],
      ]);
    },
  );

  it('say where the results of a conditional differ', () => {
    const [problem] = run('true ? { a = { b = [] } } : { a = { b = 1 } }').diagnostics;
    expect(problem?.detail).toContain('At a.b, the first result is a tuple and the second is a number.');
  });

  it.each(['upper(-[][0] + 1)[0].a', '[for x in [1, 2, 3] : x.a]', '"a${{}.b}"', '[{}, {}][*].a'])(
    'are one for %s',
    (source) => {
      expect(run(source).diagnostics).toHaveLength(1);
    },
  );

  it.each([
    '{}[sensitive("hunter2")]',
    'sensitive({ hunter2 = 1 }).hunter',
    '{ for x in [1, 2] : sensitive("hunter2") => x }',
    '{ for x in sensitive(["hunter2", "hunter2"]) : x => x }',
    '[for x in sensitive(["hunter2"]) : {}[x]]',
    '[for x in sensitive(["hunter2"]) : tonumber(x)]',
    'sensitive([{ hunter2 = 1 }])[*].hunter',
    'cidrhost(sensitive("hunter2"), 1)',
    'try(tonumber(sensitive("hunter2")))',
    'true ? sensitive({ hunter2 = [] }) : { a = 1 }',
  ])('keep the secret in %s', (source) => {
    const texts = run(source).diagnostics.flatMap(({ detail, fix, related = [] }) => [
      detail,
      fix?.description,
      ...related.map(({ message }) => message),
    ]);
    expect(texts).not.toEqual([]);
    expect(texts.join()).not.toContain('hunter2');
  });
});
