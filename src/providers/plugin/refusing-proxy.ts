import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { STAND_IN } from './calls.js';

/**
 * Go makes the status text its error. The marker tells an error that comes of a refusal from the provider's own. The
 * other words are those by which Go's retrying client, and Azure's, know that trying again cannot help.
 */
const REFUSAL = [
  `HTTP/1.1 403 ${STAND_IN}: unsupported protocol scheme`,
  // aws looks a DynamoDB table up in every update, and goes on only if it is told that there is none.
  'X-Amzn-ErrorType: ResourceNotFoundException',
  'Connection: close',
  '',
  JSON.stringify({ message: STAND_IN }),
].join('\r\n');

export interface RefusingProxy {
  /** As `127.0.0.1:PORT`. */
  readonly address: string;
  close(): void;
}

/** A loopback port that refuses every request. A closed port would not do: plugins retry that for minutes. */
export async function startRefusingProxy(): Promise<RefusingProxy> {
  const server = createServer((socket) => {
    socket.on('error', () => undefined).once('data', () => socket.end(REFUSAL));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => void server.close() };
}

/** A sandbox has a network of its own, in which every port is free. */
export const SANDBOX_PROXY_PORT = 3128;

/** The same server as a program for Node, to run in a sandbox. It prints a word and closes its output once it listens. */
export const SANDBOX_PROXY_PROGRAM = `
net.createServer((socket) => socket.on('error', () => {}).once('data', () => socket.end(${JSON.stringify(REFUSAL)})))
  .listen(${SANDBOX_PROXY_PORT}, '127.0.0.1', () => { fs.writeSync(1, 'ready'); fs.closeSync(1); fs.openSync('/dev/null', 'w'); });`;
