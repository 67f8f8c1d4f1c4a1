import type { MessagePort, Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';

/** Lets the two ends of a port call each other. A call has no time limit here, since the work behind it has its own. */
export function connectThreads<Theirs extends object, Ours extends object>(
  port: MessagePort | Worker,
  ours: Ours,
): BirpcReturn<Theirs, Ours> {
  const rpc = createBirpc<Theirs, Ours>(ours, {
    post: (message) => {
      port.postMessage(message);
    },
    on: (listener) => port.on('message', listener),
    timeout: -1,
  });
  port.once('close', () => {
    rpc.$close();
  });
  return rpc;
}
