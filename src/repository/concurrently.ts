/** Evaluation is synchronous, so more roots at once only let downloads and plugins overlap with it, and cost memory. */
const ROOTS_AT_ONCE = 6;

/** Works on a few roots at a time, and gives the results in the order of the roots. */
export async function mapRoots<Item, Result>(
  roots: readonly Item[],
  work: (root: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = roots.entries();
  const worker = async (): Promise<void> => {
    for (const [index, root] of waiting) results[index] = await work(root, index);
  };
  await Promise.all(Array.from({ length: ROOTS_AT_ONCE }, worker));
  return results;
}
