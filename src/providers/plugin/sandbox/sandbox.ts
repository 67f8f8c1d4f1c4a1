/**
 * A plugin is a stranger's program. On Linux it runs in a sandbox: namespaces of its own, in which there is no network
 * but a loopback of its own, no process of ours, and no file but its program, the system's programs and libraries, and
 * its folder. There are three routes to the same sandbox, since machines differ in what they have and allow: bubblewrap,
 * util-linux's `unshare`, and that under `sudo`. This file only makes their command lines.
 */
import type { SandboxRoute, PluginSurroundings } from '../calls.js';
import { environmentOf } from '../environment.js';
import type { PluginFolder } from '../folder.js';
import { SANDBOX_PROXY_PORT, SANDBOX_PROXY_PROGRAM } from '../refusing-proxy.js';
import { mountsFor, programInside, type Mount } from './mounts.js';
import { underUnshare } from './unshare.js';

/** Not the user's PATH, which may lead into the checkout, as it does under `npm run`. */
export const TOOLS_PATH = '/usr/sbin:/usr/bin:/sbin:/bin:/usr/local/bin:/run/current-system/sw/bin';

/** Starts the refusing proxy, waits until it listens, and becomes the plugin. */
const BESIDE_PROXY = '[ "$("$1" -e "$2" &)" ] && exec "$0"';

interface Inmate {
  readonly executable: string;
  readonly surroundings: PluginSurroundings | undefined;
  readonly folder: PluginFolder;
}

export function confined(route: SandboxRoute, { executable, surroundings, folder }: Inmate): string[] {
  const mounts = mountsFor(executable, folder);
  const environment = environmentOf(folder, `127.0.0.1:${SANDBOX_PROXY_PORT}`, surroundings);
  return [
    ...(route === 'bwrap' ? underBubblewrap(mounts, folder) : underUnshare(mounts, folder, route === 'sudo')),
    ...['/usr/bin/env', '-i', ...Object.entries(environment).map(([name, value]) => `${name}=${value ?? ''}`)],
    // A plugin that is never configured calls nothing, so it is spared the start of a proxy.
    ...['/bin/sh', '-c', surroundings ? BESIDE_PROXY : 'exec "$0"', programInside(executable)],
    ...(surroundings ? [process.execPath, SANDBOX_PROXY_PROGRAM] : []),
  ];
}

/** It adds a user namespace where it needs one. In one, root could not reach a plugin in another user's folder. */
function underBubblewrap(mounts: readonly Mount[], { home }: PluginFolder): string[] {
  return [
    ...['bwrap', '--unshare-net', '--unshare-pid', '--unshare-ipc', '--unshare-uts', '--cap-drop', 'ALL'],
    ...['--new-session', '--die-with-parent', '--proc', '/proc', '--remount-ro', '/proc', '--dev', '/dev'],
    ...mounts.flatMap(({ source, target, isWritable }) => [isWritable ? '--bind' : '--ro-bind', source, target]),
    ...['--remount-ro', '/', '--chdir', home],
  ];
}
