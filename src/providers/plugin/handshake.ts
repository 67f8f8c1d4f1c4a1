import { lstatSync, renameSync } from 'node:fs';
import type { NetConnectOpts } from 'node:net';
import { absolutePath, attempt, parentOf } from '../../host/index.js';
import type { PluginFolder } from './folder.js';

export interface Listening {
  readonly protocol: 5 | 6;
  readonly target: NetConnectOpts;
}

/** Reads a plugin's first line, such as `1|5|unix|/tmp/plugin1|grpc|`. `confinedTo` is the folder of one in a sandbox. */
export function readHandshake(line: string, confinedTo: PluginFolder | undefined): Listening | undefined {
  const [, version, network, address = '', transport] = line.split('|');
  if ((version !== '5' && version !== '6') || transport !== 'grpc') return undefined;
  const target = confinedTo ? ownSocket(address, confinedTo) : localTarget(network, address);
  return target && { protocol: version === '5' ? 5 : 6, target };
}

/** Configurations go to the plugin in the clear, so only an address on this machine is accepted. */
function localTarget(network: string | undefined, address: string): NetConnectOpts | undefined {
  if (network === 'unix') return { path: address };
  const port = network === 'tcp' ? /^127\.0\.0\.1:(\d+)$/.exec(address)?.[1] : undefined;
  return port === undefined ? undefined : { host: '127.0.0.1', port: Number(port), noDelay: true };
}

/**
 * We are outside the sandbox, so a plugin must not lead us to another's socket or port. Its socket is moved out of its
 * reach first, so that it cannot become a link once it has been looked at.
 */
function ownSocket(address: string, { top, home }: PluginFolder): NetConnectOpts | undefined {
  if (parentOf(address) !== home) return undefined;
  const path = absolutePath(top, 'socket');
  return attempt(() => {
    renameSync(address, path);
    return lstatSync(path).isSocket() ? { path } : undefined;
  });
}
