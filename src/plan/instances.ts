import type { Dialect, Import, ModuleNode, ProviderConfig, Resource } from '../config/index.js';
import type { Range, RelatedPlace } from '../diagnostics/index.js';
import type { BlockSchema, Provider } from '../providers/index.js';
import type { Path, Value } from '../values/index.js';
import type { Address, InstanceKey } from './address.js';

/** The instances that a configuration comes to with one deployment's values, as far as the files tell. */
export interface PlannedTree {
  readonly dialect: Dialect;
  readonly root: PlannedModule;
  /** Every instance of every module, callers first. */
  readonly modules: readonly PlannedModule[];
  /** Of resources and data sources, each after those that it depends on. */
  readonly instances: readonly PlannedInstance[];
  readonly imports: readonly PlannedImport[];
  /** Every configuration of a provider that a block declares or that an instance uses. */
  readonly providers: readonly PlannedProvider[];
}

/** The instances of one block. */
export interface Instances<Instance> {
  /** When false, `byKey` does not hold the real instances: there is one that stands for them all, or none. */
  readonly known: boolean;
  readonly byKey: ReadonlyMap<InstanceKey, Instance>;
  /** The value of the `count`, `for_each` or `enabled` whose instances are not known, or all that an unloaded module is given. */
  readonly source?: Value | undefined;
  /** What the `prevent_destroy` of a resource block comes to, if that is known. */
  readonly preventsDestroy?: boolean | undefined;
}

export interface PlannedModule {
  readonly address: Address;
  readonly node: ModuleNode;
  /** False when an unknown `count` or `for_each` leaves open whether a real plan has it. */
  readonly certain: boolean;
  /** By the call's name. A module that could not be loaded has unknown instances. */
  readonly calls: ReadonlyMap<string, Instances<PlannedModule>>;
  /** By the block's address in its module, such as `data.aws_ami.base`. */
  readonly resources: ReadonlyMap<string, Instances<PlannedInstance>>;
  readonly variables: ReadonlyMap<string, Value>;
  readonly outputs: ReadonlyMap<string, Value>;
}

export interface PlannedInstance {
  readonly address: Address;
  readonly resource: Resource;
  /** False when an unknown `count` or `for_each` leaves open whether a real plan has it. */
  readonly certain: boolean;
  /** The value of each `count` or `for_each` on the way that does not tell its instances. */
  readonly openCounts: readonly Value[];
  /** Its block has so many instances that the provider is asked only about those that change. */
  readonly isOneOfMany: boolean;
  /** Its block sets `create_before_destroy`, or one that depends on it does. */
  readonly createsBeforeDestroy: boolean;
  /** Undefined when the provider could not be had. */
  readonly provider: PlannedProvider | undefined;
  readonly schema: BlockSchema | undefined;
  /** The arguments as they are written. Unknown when they have errors or no schema. */
  readonly config: Value;
  /** What a reference to the instance gives: the arguments, with what the provider adds. */
  readonly value: Value;
  /** Where the argument at a path is written, or else the nearest block around it. */
  placeOf(path: Path): Range;
  /** Where that argument's value was first written, through variables, locals, outputs and `for_each`. */
  originsOf(path: Path): readonly RelatedPlace[];
}

/** One configuration of a provider. The instances that use it share this object. */
export interface PlannedProvider {
  readonly provider: Provider;
  /** Undefined for the default configuration where no block declares it. */
  readonly block: ProviderConfig | undefined;
  /** The module that holds the block. */
  readonly module: Address;
  readonly config: Value;
}

/** One instance that an `import` block names. */
export interface PlannedImport {
  readonly block: Import;
  readonly to: Address;
  /** Undefined for an import by identity. */
  readonly id: Value | undefined;
}
