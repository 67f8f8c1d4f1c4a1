import type { Target } from '../config/index.js';
import type { Expression } from '../hcl/index.js';
import { num } from '../values/index.js';
import { describeKey, describeModule, type AddressStep, type InstanceKey, type ModuleAddress } from './address.js';
import type { PlannedModule } from './plan.js';

/** A module or resource that a `moved`, `removed` or `import` block names, from the root and with its keys. */
export interface TargetAddress {
  readonly module: ModuleAddress;
  /** Its name is the block's address in its module. Absent when the target is a module. */
  readonly resource: AddressStep | undefined;
}

/** What a target with constant keys means in one instance of the module that holds its block. */
export function resolveTarget(holder: ModuleAddress, { modules, resource }: Target): TargetAddress {
  return {
    module: [...holder, ...modules.map(({ name, key }) => ({ name, key: constantKey(key) }))],
    resource: resource && { name: resource.address, key: constantKey(resource.key) },
  };
}

function constantKey(key: Expression | undefined): InstanceKey {
  const value = key?.kind === 'literal' ? key.value : undefined;
  if (value?.kind === 'number') return num.toFloat(value.value);
  return value?.kind === 'string' ? value.value : undefined;
}

export function describeTarget({ module, resource }: TargetAddress): string {
  const steps = [describeModule(module), resource ? resource.name + describeKey(resource.key) : ''];
  return steps.filter((step) => step !== '').join('.');
}

/** Whether a plan has that very instance, or else its block. Undefined when a `count` or `for_each` on the way is unknown. */
export function hasTarget(root: PlannedModule, target: TargetAddress, as: 'instance' | 'block'): boolean | undefined {
  let module = root;
  for (const [at, { name, key }] of target.module.entries()) {
    const call = module.calls.get(name);
    if (!call) return false;
    if (as === 'block' && !target.resource && at === target.module.length - 1) return true;
    if (!call.known) return undefined;
    const instance = call.byKey.get(key);
    if (!instance) return false;
    module = instance;
  }
  if (!target.resource) return true;
  const instances = module.resources.get(target.resource.name);
  if (!instances || as === 'block') return instances !== undefined;
  return instances.known ? instances.byKey.has(target.resource.key) : undefined;
}
