import { parentPort, workerData } from 'node:worker_threads';
import { Cache } from '../../host/index.js';
import { takeTurns } from '../concurrently.js';
import { DependencySupplier } from '../dependencies.js';
import { Examiner } from '../examiner.js';
import { RememberedReports } from '../remembered/reporter.js';
import { revived, type Assignment, type WorkerMessage } from './assignment.js';

/** Checks roots in a worker thread until all are taken. */
export async function run(): Promise<void> {
  const { roots, turns, resolution, pluginPort, ...assignment } = workerData as Assignment;
  const send = (message: WorkerMessage): void => parentPort?.postMessage(message);
  const own = revived(assignment.run, (progress) => {
    send({ progress });
  });
  const { settings } = own;
  const cache = new Cache(settings.cacheDirectory);
  const dependencies = new DependencySupplier(own, cache, { resolution, pluginPort });
  const examiner = new Examiner(settings, dependencies);
  const reporter = new RememberedReports(own, cache, dependencies, () => Promise.resolve(examiner));
  try {
    await takeTurns(roots, turns, async (root, index) => {
      send({ index, result: await reporter.check(root, `${index + 1} of ${roots.length}`) });
    });
  } finally {
    await dependencies.close();
  }
}
