import { mkdirSync, writeFileSync } from 'node:fs';
import { absolutePath, parentOf, statOf } from '../../../host/index.js';
import type { PluginFolder } from '../folder.js';
import type { Mount } from './mounts.js';

const DEVICES = ['/dev/null', '/dev/zero', '/dev/random', '/dev/urandom'];

/**
 * The first process of the new namespaces. It builds the file system, and waits for the plugin. Since it keeps its
 * privileges, the plugin can neither trace nor signal it, and the kernel ends every process there when it ends.
 */
const SET_UP = `set -e
ip link set lo up
mount --no-mtab --all --fstab "$0/fstab"
pivot_root "$0/root" "$0/root/old"
umount --no-mtab --lazy /old
cd "$1"
shift
"$@"
exit`;

const NAMESPACES = ['--mount', '--net', '--ipc', '--uts', '--pid', '--fork', '--kill-child'];
const NO_PRIVILEGES = ['--no-new-privs', '--inh-caps=-all', '--bounding-set=-all'];

/** What stands before a command to run it confined by util-linux alone. With `viaSudo`, it will be run as root. */
export function underUnshare(mounts: readonly Mount[], { top, home }: PluginFolder, viaSudo: boolean): string[] {
  const [user, group] = [process.getuid?.(), process.getgid?.()];
  const needsUserNamespace = !viaSudo && user !== 0;
  writeFileSync(absolutePath(top, 'fstab'), layOut(absolutePath(top, 'root'), mounts, needsUserNamespace));
  return [
    ...['unshare', ...(needsUserNamespace ? ['--map-root-user'] : []), ...NAMESPACES],
    ...['/bin/sh', '-c', SET_UP, top, home],
    // In our process group, the plugin could kill the watchdog.
    'setsid',
    ...['setpriv', ...NO_PRIVILEGES, ...(viaSudo ? [`--reuid=${user}`, `--regid=${group}`, '--clear-groups'] : [])],
  ];
}

/** Makes the mount points, and gives the table from which one run of `mount` fills them. */
function layOut(root: string, mounts: readonly Mount[], isInUserNamespace: boolean): string {
  for (const folder of ['old', 'proc']) mkdirSync(absolutePath(root, folder), { recursive: true });
  const row = (source: string, target: string, options: string, type = 'none'): string =>
    `${escaped(source)} ${escaped(root + target)} ${type} ${options}\n`;
  const bind = (source: string, target: string, options: string): string => {
    const isFolder = statOf(source)?.isDirectory();
    mkdirSync(isFolder ? root + target : parentOf(root + target), { recursive: true });
    if (!isFolder) writeFileSync(root + target, '');
    return row(source, target, options);
  };
  // In a user namespace, a folder can only be had with all that is mounted below it.
  const readOnly = `${isInUserNamespace ? 'rbind' : 'bind'},ro,nosuid,nodev`;
  return [
    row(root, '', 'bind,ro,nosuid,nodev,noexec'),
    row('proc', '/proc', 'ro,nosuid,nodev,noexec', 'proc'),
    ...DEVICES.map((device) => bind(device, device, 'bind,ro,nosuid,noexec')),
    ...mounts.map(({ source, target, isWritable }) => bind(source, target, isWritable ? 'bind' : readOnly)),
  ].join('');
}

function escaped(path: string): string {
  return path.replace(/[ \t\n\v\f\r\\#]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`);
}
