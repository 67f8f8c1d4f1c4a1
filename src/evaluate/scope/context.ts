import type { Repetition, Resource } from '../../config/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import type { Expression } from '../../hcl/index.js';
import type { InstanceKey } from '../../plan/index.js';
import { keysOfUnknown, UNKNOWN, type Value } from '../../values/index.js';
import type { OuterNames } from './outer-names.js';

interface BlockIterator {
  /** An object of `key` and `value`. */
  readonly value: Value;
  readonly key: Value;
  /** The block's `for_each`, and the context that it was evaluated in. */
  readonly collection: Expression;
  readonly context: Context;
}

/** What an expression can see besides its module, and what it is evaluated for. */
export interface Context {
  /** Of the instance that is being checked. */
  readonly address: string;
  /** False when an unknown `count` or `for_each` leaves open whether a real plan gets here. */
  readonly certain: boolean;
  readonly countIndex?: Value | undefined;
  readonly eachKey?: Value | undefined;
  readonly eachValue?: Value | undefined;
  /** The `for_each` that `each` comes from. */
  readonly eachSource?: Expression | undefined;
  /** Of the dynamic blocks around. */
  readonly iterators?: ReadonlyMap<string, BlockIterator>;
  readonly names?: OuterNames | undefined;
  readonly self?: { readonly vertex: ResourceVertex; readonly value: Value };
  /** The resource whose arguments these are, which may not read itself. */
  readonly configuring?: Resource;
  /** The variable whose rules these are. They see its value even in `validate`. */
  readonly validating?: string;
  /** The `check` block around, whose data source is in sight. */
  readonly check?: string | undefined;
}

export interface Member extends Pick<Context, 'countIndex' | 'eachKey' | 'eachValue'> {
  readonly key: InstanceKey;
}

/** The instances of a block. */
export interface Expansion {
  readonly repetition: Repetition | undefined;
  /** When false, the members are not the real instances: there is one to check in their place, or none. */
  readonly known: boolean;
  /** False when there may be no instance at all. */
  readonly certain: boolean;
  readonly members: readonly Member[];
  /** Which instances there are is computed from a private value. */
  readonly isPrivate?: true;
  /** The value of the `count`, `for_each` or `enabled` whose instances are not known. */
  readonly source?: Value;
  /** For `for_each = condition ? known : {}`: the members are the real instances, if the condition is `existsIf`. */
  readonly toggle?: { readonly condition: Value; readonly existsIf: boolean };
}

/** Adds what decides the instances of a block, if they are not known, to the same of the modules around it. */
export function openCountsOf(outer: readonly Value[], { known, source = UNKNOWN }: Expansion): readonly Value[] {
  return known ? outer : [...outer, keysOfUnknown(source)];
}
