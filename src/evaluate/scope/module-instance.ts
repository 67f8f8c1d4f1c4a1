import type { ModuleNode } from '../../config/index.js';
import {
  callStep,
  type Address,
  type InstanceKey,
  type PlannedInstance,
  type PlannedProvider,
} from '../../plan/index.js';
import type { Value } from '../../values/index.js';
import { openCountsOf, type Context, type Expansion } from './context.js';

/** A place in which expressions are evaluated. */
export interface Site {
  readonly module: ModuleInstance;
  readonly context: Context;
}

/** One instance of a module, with what the walk has worked out in it so far. What is absent is unknown. */
export class ModuleInstance {
  readonly node: ModuleNode;
  readonly path: Address;
  readonly openCounts: readonly Value[];
  /** Where the call's arguments are evaluated. Undefined for the root. */
  readonly caller: Site | undefined;
  readonly variables = new Map<string, Value>();
  readonly locals = new Map<string, Value>();
  readonly outputs = new Map<string, Value>();
  /** By address. Only the plan stage fills it: to `validate`, a resource is all unknown. */
  readonly resources = new Map<string, ExpandedResource>();
  readonly providers = new Map<string, PlannedProvider>();
  readonly calls = new Map<string, ExpandedCall>();

  constructor(node: ModuleNode, caller?: Site, expansion?: Expansion, key?: InstanceKey) {
    this.node = node;
    this.path = caller && node.call ? [...caller.module.path, callStep(node.call.name, key, node.call.repetition)] : [];
    this.openCounts = caller && expansion ? openCountsOf(caller.module.openCounts, expansion) : [];
    this.caller = caller;
  }

  /** False when a `count` or `for_each` on the way here is unknown, so that a real plan might not have it at all. */
  get certain(): boolean {
    return this.caller?.context.certain ?? true;
  }

  /** The outermost place of something that the module declares. */
  siteOf(name: string): Site {
    const address = this.caller ? `${this.caller.context.address}.${name}` : name;
    return { module: this, context: { address, certain: this.certain } };
  }
}

export interface ExpandedResource {
  readonly expansion: Expansion;
  readonly instances: ReadonlyMap<InstanceKey, PlannedInstance>;
  readonly value: Value;
  readonly preventsDestroy: boolean | undefined;
}

export interface ExpandedCall {
  readonly expansion: Expansion;
  readonly instances: ReadonlyMap<InstanceKey, ModuleInstance>;
  /** The outputs of all instances, once something has read them. */
  whole?: Value;
  /** Where each instance's arguments are evaluated. */
  readonly callers: readonly Site[];
  /** For a module that could not be loaded: its source, its version and the arguments of all instances. */
  given?: Value;
}
