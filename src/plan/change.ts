import type { Range } from '../diagnostics/index.js';
import type { Unanswered } from '../providers/index.js';
import type { Path, Value } from '../values/index.js';
import { describeAddress, type Address } from './address.js';
import type { PlannedInstance } from './instances.js';
import type { StoredObject } from './state.js';

/** `read` is for a data source that has to wait until apply. */
export type PlannedAction =
  'none' | 'read' | 'create' | 'update' | 'replace' | 'destroy' | 'move' | 'forget' | 'import';

/** What a plan does to one instance. For a module that could not be loaded, one stands for all that is in it. */
export interface InstanceChange {
  /** Once every move is done. */
  readonly address: Address;
  /** The resource type, or `module`. */
  readonly type: string;
  readonly action: PlannedAction;
  /** When false, `action` is the most that can happen. */
  readonly sure: boolean;
  /** Undefined when the configuration no longer has it. */
  readonly instance?: PlannedInstance | undefined;
  /** Undefined when the state lacks it. Its address is the one before any move. */
  readonly stored?: StoredObject | undefined;
  /** The object as it is, in today's schema, and as it will be. Undefined where there is none. */
  readonly before?: ObjectVersion | undefined;
  readonly after?: ObjectVersion | undefined;
  /** The attributes and block types that differ between the two, apart from what only follows from a replacement. */
  readonly changed: readonly string[];
  /** The arguments that cause the action. For a replacement, those that force it. */
  readonly causes: readonly Path[];
  /** The entry of `replace_triggered_by` that replaces it. */
  readonly trigger?: Range | undefined;
  /** `prevent_destroy` forbids it: surely, or only with inputs that were taken at their defaults. */
  readonly guard?: 'sure' | 'guessed' | undefined;
  /** Why the provider did not say what it would do. */
  readonly unanswered?: Unanswered | undefined;
  /** Its provider cannot make it from the stored object, which has another type. This is the title of its error. */
  readonly refusedMove?: string | undefined;
  /** Its provider now looks for it somewhere else. */
  readonly relocation?: Relocation | undefined;
  /** The inputs that were taken at their defaults, and that decide whether it happens: `var.env`. */
  readonly dependsOn?: readonly string[] | undefined;
}

export interface ObjectVersion {
  readonly value: Value;
  /** What is written for it, less what `ignore_changes` names. */
  readonly arguments: Value;
}

export interface Relocation {
  /** `account`, `region`, `subscription`. */
  readonly what: string;
  readonly before: Value;
  readonly after: Value;
  readonly sure: boolean;
  /** That of the provider configuration which made the object. */
  readonly formerAlias: string | undefined;
}

/** What a plan does to one output of the root. */
export interface PlannedOutput {
  readonly name: string;
  readonly action: 'none' | 'create' | 'update' | 'destroy';
  readonly sure: boolean;
  readonly before: Value | undefined;
  readonly after: Value | undefined;
}

export function isDestructive({ action }: Pick<InstanceChange, 'action'>): boolean {
  return action === 'destroy' || action === 'replace';
}

/** Undefined unless the object moves. */
export function previousAddressOf({ address, stored }: InstanceChange): Address | undefined {
  return stored && describeAddress(stored.address) !== describeAddress(address) ? stored.address : undefined;
}

/** The names of the arguments that paths start at, sorted. */
export function causeNames(causes: readonly Path[]): string[] {
  return [...new Set(causes.map(([name]) => String(name)))].sort();
}
