import type { Module, ModuleNode } from '../model.js';

/** A module and all that it calls, callers first. */
export function modulesFrom(node: ModuleNode): ModuleNode[] {
  return [node, ...[...node.children.values()].flatMap(modulesFrom)];
}

export function modulesOf({ root, testRoots }: { root: ModuleNode; testRoots: readonly ModuleNode[] }): ModuleNode[] {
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

/** The same tree under another root module. A node knows its caller, so all below are copied too. */
export function withRootModule(root: ModuleNode, module: Module): ModuleNode {
  const copyOf = (node: ModuleNode, parent: ModuleNode | undefined): ModuleNode => {
    const children = new Map<string, ModuleNode>();
    const copy = { ...node, parent, children };
    for (const [name, child] of node.children) children.set(name, copyOf(child, copy));
    return copy;
  };
  return copyOf({ ...root, module }, undefined);
}
