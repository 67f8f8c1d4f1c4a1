import type { BlockSchema } from '../providers/index.js';
import type { ObjectIdentity, Value } from '../values/index.js';
import type { Address } from './address.js';

/**
 * What exists before a plan. With no base to compare with, that is unknown: the code is then checked for what fails
 * whatever exists. A known state is empty, or what `stateAfter` makes of an earlier plan. It is plain data with no
 * syntax in it, so it could as well come from a state file.
 */
export type State = 'unknown' | KnownState;

export interface KnownState {
  /** One more than that of the state before. */
  readonly serial: number;
  readonly objects: readonly StoredObject[];
  readonly outputs: ReadonlyMap<string, Value>;
  /** Where there may be more objects than are listed. */
  readonly gaps: readonly StateGap[];
}

export const EMPTY_STATE: KnownState = { serial: 0, objects: [], outputs: new Map(), gaps: [] };

/** One managed object. A real plan knows each of its unknowns. */
export interface StoredObject {
  readonly address: Address;
  readonly type: string;
  /** What the unknowns that its provider decided stand for. */
  readonly identity: ObjectIdentity;
  readonly value: Value;
  /** The arguments that it was made with. */
  readonly arguments: Value;
  readonly schema: BlockSchema | undefined;
  /** False when its provider was not asked, so that `value` lacks the provider's defaults. */
  readonly isComplete: boolean;
  /** Undefined when the provider could not be had. */
  readonly provider: StoredProvider | undefined;
  /** As for the instance that made it. */
  readonly certain: boolean;
  readonly openCounts: readonly Value[];
  readonly createsBeforeDestroy: boolean;
  /** The state records `destroy = false` for it. */
  readonly skipsDestroy?: boolean;
}

/** The provider configuration that made an object. */
export interface StoredProvider {
  /** `registry.terraform.io/hashicorp/aws`. */
  readonly address: string;
  readonly config: Value;
  /** Undefined where no block declares it. */
  readonly declaration: ProviderDeclaration | undefined;
}

export interface ProviderDeclaration {
  /** The module that holds the block. */
  readonly module: Address;
  readonly alias: string | undefined;
}

/** A module or a block whose objects are not known, since its code could not be had or evaluated. */
export interface StateGap {
  readonly address: Address;
  /** For a module that could not be loaded: its source, its version and its arguments. */
  readonly call?: Value | undefined;
  /** The module was loaded, but for a part that is generated or encrypted. */
  readonly isUnreadPart?: boolean;
}
