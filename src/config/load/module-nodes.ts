import type { ModuleNode } from '../model.js';
import { modulesFrom, type Configuration } from './configuration.js';

export function modulesOf({ root, testRoots }: Configuration): ModuleNode[] {
  return [root, ...testRoots].flatMap(modulesFrom);
}

/** The downloaded module nearest the root on the way to `node`: the one that the user's own files call. */
export function outermostRemote(node: ModuleNode): ModuleNode | undefined {
  return (node.parent && outermostRemote(node.parent)) ?? (node.remote && node);
}

/** `module.a["x"].module.b[0].aws_vpc.c` without its instance keys. */
export function withoutKeys(address: string): string {
  return address.replace(/\[(?:"(?:[^"\\]|\\.)*"|[^\]"]*)\]/g, '');
}
