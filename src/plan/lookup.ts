import type { Module, ModuleCall, ModuleNode, Resource } from '../config/index.js';
import { callName, type Address } from './address.js';
import type { Instances, PlannedModule } from './instances.js';

/** The module that the calls in an address lead to. */
export function nodeAt(root: ModuleNode, address: Address): ModuleNode | undefined {
  let node: ModuleNode | undefined = root;
  for (const name of address.flatMap((step) => callName(step) ?? [])) node = node?.children.get(name);
  return node;
}

/** The block that declares what an address ends in. */
export function blockAt(root: ModuleNode, address: Address): Resource | ModuleCall | undefined {
  const [last, module] = [address.at(-1), nodeAt(root, address.slice(0, -1))?.module];
  const call = last && callName(last);
  return call === undefined ? last && module?.resources.get(last.name) : module?.calls.get(call);
}

export function resourceAt(root: ModuleNode, address: Address): Resource | undefined {
  return nodeAt(root, address)?.module.resources.get(address.at(-1)?.name ?? '');
}

/** Whether `prevent_destroy` guards an address. Undefined when that rests on a value which is not known. */
export function isGuardedAt(root: PlannedModule, address: Address): boolean | undefined {
  const resource = resourceAt(root.node, address);
  if (!resource?.preventDestroyWhen) return resource?.preventDestroy === true;
  let module: PlannedModule | undefined = root;
  for (const step of address.slice(0, -1)) module = module?.calls.get(callName(step) ?? '')?.byKey.get(step.key);
  return module?.resources.get(resource.address)?.preventsDestroy;
}

/**
 * Whether a planned module has an instance of a resource or module, or else its block. Undefined when an unknown `count`,
 * a module that could not be loaded or a syntax error leaves that open.
 */
export function hasAddress(
  start: PlannedModule,
  address: Address,
  as: 'instance' | 'block' = 'instance',
): boolean | undefined {
  let module: PlannedModule | undefined = start;
  for (const step of address) {
    if (!module) return false;
    const call = callName(step);
    const instances: Instances<unknown> | undefined =
      call === undefined ? module.resources.get(step.name) : module.calls.get(call);
    if (!instances) return module.node.module.mayHaveLost(step.name.replace(/.*\./, '')) ? undefined : false;
    if (as === 'block' && step === address.at(-1)) return true;
    if (!instances.known) return undefined;
    if (!instances.byKey.has(step.key)) return false;
    module = module.calls.get(call ?? '')?.byKey.get(step.key);
  }
  return true;
}

/** Some of its code could not be had at all, and may declare anything. */
export function hasUnreadPart(module: Module): boolean {
  return module.mayHaveLost('');
}
