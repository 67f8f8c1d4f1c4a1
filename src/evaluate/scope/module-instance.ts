import type { ModuleNode } from '../../config/index.js';
import type { InstanceKey, ModuleAddress, PlannedInstance, PlannedProvider } from '../../plan/index.js';
import type { Value } from '../../values/index.js';
import type { Expansion } from './expansion.js';
import type { Frame } from './frame.js';

/** One instance of a module, with what the walk has worked out in it so far. What is absent is unknown. */
export class ModuleInstance {
  readonly node: ModuleNode;
  readonly path: ModuleAddress;
  /** Where the call's arguments are evaluated. Undefined for the root. */
  readonly caller: Frame | undefined;
  readonly variables = new Map<string, Value>();
  /** The values of the variables that have no vertex. All instances of a call share them. */
  readonly constants: ReadonlyMap<string, Value> | undefined;
  readonly locals = new Map<string, Value>();
  readonly outputs = new Map<string, Value>();
  /** By address. Only the plan stage fills it: to `validate`, a resource is all unknown. */
  readonly resources = new Map<string, ExpandedResource>();
  readonly providers = new Map<string, PlannedProvider>();
  readonly calls = new Map<string, ExpandedCall>();

  constructor(
    node: ModuleNode,
    caller: Frame | undefined,
    key: InstanceKey,
    constants: ReadonlyMap<string, Value> | undefined,
  ) {
    this.constants = constants;
    this.node = node;
    this.path = caller && node.call ? [...caller.module.path, { name: node.call.name, key }] : [];
    this.caller = caller;
  }

  /** The full address of something in this instance. */
  addressOf(name: string): string {
    return this.caller ? `${this.caller.context.address}.${name}` : name;
  }

  /** False when a `count` or `for_each` on the way here is unknown, so that a real plan might not have it at all. */
  get certain(): boolean {
    return this.caller?.context.certain ?? true;
  }
}

export interface ExpandedResource {
  readonly expansion: Expansion;
  readonly instances: ReadonlyMap<InstanceKey, PlannedInstance>;
  readonly value: Value;
}

export interface ExpandedCall {
  readonly expansion: Expansion;
  readonly instances: ReadonlyMap<InstanceKey, ModuleInstance>;
}
