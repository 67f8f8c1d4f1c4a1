import type { Dialect, Import, ModuleNode, ProviderConfig, Resource } from '../config/index.js';
import type { Range, RelatedPlace } from '../diagnostics/index.js';
import type { BlockSchema, Provider } from '../providers/index.js';
import type { Path, Value } from '../values/index.js';
import type { InstanceAddress, InstanceKey, ModuleAddress } from './address.js';

/** What one deployment comes to, as far as its files tell. Rules and comparisons read it, and nothing changes it. */
export interface Plan {
  readonly dialect: Dialect;
  readonly root: PlannedModule;
  /** Every instance of every module, callers first. */
  readonly modules: readonly PlannedModule[];
  /** Of resources and data sources, each after those that it depends on. */
  readonly instances: readonly PlannedInstance[];
  readonly imports: readonly PlannedImport[];
}

/** The instances of one block. */
export interface Instances<Instance> {
  /** When false, `byKey` does not hold the real instances: there is one that stands for them all, or none. */
  readonly known: boolean;
  readonly byKey: ReadonlyMap<InstanceKey, Instance>;
  /** The value of the `count`, `for_each` or `enabled` whose instances are not known, or all that an unloaded module is given. */
  readonly source?: Value | undefined;
}

export interface PlannedModule {
  readonly address: ModuleAddress;
  readonly node: ModuleNode;
  /** False when an unknown `count` or `for_each` leaves open whether a real plan has it. */
  readonly certain: boolean;
  /** By the call's name. A module that could not be loaded has unknown instances. */
  readonly calls: ReadonlyMap<string, Instances<PlannedModule>>;
  /** By the block's address in its module, such as `data.aws_ami.base`. */
  readonly resources: ReadonlyMap<string, Instances<PlannedInstance>>;
  readonly outputs: ReadonlyMap<string, Value>;
}

export interface PlannedInstance {
  readonly address: InstanceAddress;
  readonly resource: Resource;
  /** False when an unknown `count` or `for_each` leaves open whether a real plan has it. */
  readonly certain: boolean;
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
  readonly config: Value;
}

/** One instance that an `import` block names. */
export interface PlannedImport {
  readonly block: Import;
  readonly to: InstanceAddress;
}
