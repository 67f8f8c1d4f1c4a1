import { setImmediate, setTimeout } from 'node:timers/promises';

/** Each root under way holds its graph in memory. */
const MOST_AT_ONCE = 16;
const IDLE_MS = 1;

/** Works through the roots, and gives the results in their order. */
export async function mapRoots<Item, Result>(
  roots: readonly Item[],
  work: (root: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  await takeTurns(roots, newTurns(), async (root, index) => {
    results[index] = await work(root, index);
  });
  return results;
}

/** Counts the roots that have been taken. Threads can share it. */
export function newTurns(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

/**
 * Works on roots until all are taken, here or in other threads. Evaluation is synchronous, so one more is taken on only
 * while all that are under way wait for a download or a plugin.
 */
export async function takeTurns<Item>(
  roots: readonly Item[],
  turns: Int32Array,
  work: (root: Item, index: number) => Promise<void>,
): Promise<void> {
  const lane = async (): Promise<void> => {
    for (let index = Atomics.add(turns, 0, 1); index < roots.length; index = Atomics.add(turns, 0, 1)) {
      await work(roots[index] as Item, index);
      // Plugins' answers and other threads' questions get in between two roots.
      await setImmediate();
    }
  };
  const addLanes = async (most: number): Promise<unknown> => {
    while (most > 0 && Atomics.load(turns, 0) < roots.length) {
      if (await staysIdle()) return Promise.all([lane(), addLanes(most - 1)]);
    }
    return undefined;
  };
  await Promise.all([lane(), addLanes(MOST_AT_ONCE - 1)]);
}

async function staysIdle(): Promise<boolean> {
  const before = performance.eventLoopUtilization();
  await setTimeout(IDLE_MS);
  return performance.eventLoopUtilization(before).utilization < 0.5;
}
