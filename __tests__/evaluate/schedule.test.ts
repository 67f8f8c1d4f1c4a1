import fc from 'fast-check';
import { expect, it } from 'vitest';
import { visitInOrder } from '../../src/evaluate/schedule.js';
import type { VertexWork } from '../../src/evaluate/scope/visit.js';
import type { ConfigGraph, Vertex } from '../../src/graph/index.js';

/** Each vertex needs some of those before it, and waits for an answer up to twice. */
const shapes = fc.array(fc.record({ needs: fc.uniqueArray(fc.nat(11)), waits: fc.nat(2) }), { maxLength: 12 });

/** The steps of a walk in which the answers come after these numbers of turns. */
async function stepsOf(shape: readonly { needs: number[]; waits: number }[], delays: readonly number[]) {
  const order = shape.map((_, at) => ({ name: String(at) }) as Vertex);
  const dependenciesOf = ({ name }: Vertex) => shape[+name].needs.filter((at) => at < +name).map((at) => order[at]);
  const steps: number[] = [];
  const answer = async (turns: number): Promise<VertexWork> => {
    for (let turn = 0; turn < turns; turn++) await Promise.resolve();
    return () => undefined;
  };
  await visitInOrder({ order, dependenciesOf } as unknown as ConfigGraph, ({ name }) => {
    const earlier = steps.filter((at) => at === +name).length;
    steps.push(+name);
    return earlier < shape[+name].waits ? answer(delays[steps.length] ?? 0) : undefined;
  });
  return steps;
}

it('starts a vertex after all that it needs, in an order that does not depend on when answers come', async () => {
  const property = fc.asyncProperty(shapes, fc.array(fc.nat(20), { minLength: 40 }), async (shape, delays) => {
    const steps = await stepsOf(shape, delays);
    expect(steps).toEqual(await stepsOf(shape, []));
    shape.forEach(({ needs, waits }, at) => {
      expect(steps.filter((step) => step === at)).toHaveLength(waits + 1);
      for (const needed of needs) if (needed < at) expect(steps.lastIndexOf(needed)).toBeLessThan(steps.indexOf(at));
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
