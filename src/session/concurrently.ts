import { setTimeout } from 'node:timers/promises';

/** Each root under way holds its graph in memory. */
const MOST_AT_ONCE = 16;
const IDLE_MS = 1;

/**
 * Works through the roots, and gives the results in their order. Evaluation is synchronous, so one more is taken on only
 * while all that are under way wait for a download or a plugin. The first thus finds out early which plugins must start.
 */
export async function mapRoots<Item, Result>(
  roots: readonly Item[],
  work: (root: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = roots.entries();
  let started = 0;
  const worker = async (): Promise<void> => {
    for (const [index, root] of waiting) {
      started++;
      results[index] = await work(root, index);
    }
  };
  const addWorkers = async (most: number): Promise<unknown> => {
    while (most > 0 && started < roots.length) {
      if (await staysIdle()) return Promise.all([worker(), addWorkers(most - 1)]);
    }
    return undefined;
  };
  await Promise.all([worker(), addWorkers(MOST_AT_ONCE - 1)]);
  return results;
}

async function staysIdle(): Promise<boolean> {
  const before = performance.eventLoopUtilization();
  await setTimeout(IDLE_MS);
  return performance.eventLoopUtilization(before).utilization < 0.5;
}
