import { existsSync } from 'node:fs';
import { isWithin, nameOf, parentOf, readText } from '../../../host/index.js';
import type { PluginFolder } from '../folder.js';

/** A file or a folder that a plugin sees. */
export interface Mount {
  readonly source: string;
  readonly target: string;
  readonly isWritable?: boolean;
}

/** What a program needs in order to run. Not all of /usr, since images often keep a checkout in /usr/src. */
const SYSTEM = [
  ...['/bin', '/lib', '/lib64', '/usr/bin', '/usr/lib', '/usr/lib64', '/nix/store', '/etc/ld.so.cache'],
  // Validators look time zones up, and Debian keeps parts of Node apart.
  ...['/usr/share/zoneinfo', '/usr/share/nodejs'],
];

let systemPaths: readonly string[] | undefined;

/** Where the plugin's program is in a sandbox. It keeps its name, which some programs read. */
export function programInside(executable: string): string {
  return `/plugin/${nameOf(executable)}`;
}

export function mountsFor(executable: string, { home, lent }: PluginFolder): Mount[] {
  systemPaths ??= [...SYSTEM.filter((path) => existsSync(path)), ...partsOfNode()];
  return [
    ...[...systemPaths, lent].map((path) => ({ source: path, target: path })),
    { source: executable, target: programInside(executable) },
    { source: home, target: home, isWritable: true },
  ];
}

/** Node runs the refusing proxy in the sandbox. Some builds of it have libraries in a folder of their own. */
function partsOfNode(): string[] {
  const libraries = readText('/proc/self/maps')?.match(/\/.*\.so(?:\.\d+)*$/gm) ?? [];
  const parts = new Set([process.execPath, ...libraries.map((library) => parentOf(library))]);
  return [...parts].filter((part) => !SYSTEM.some((folder) => isWithin(folder, part)));
}
