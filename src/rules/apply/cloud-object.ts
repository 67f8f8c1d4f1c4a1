import type { RelatedPlace } from '../../diagnostics/index.js';
import { describeAddress, type Plan, type PlannedInstance, type PlannedProvider } from '../../plan/index.js';
import { childValues, compareStrings, isContainer, mapChildren, UNKNOWN, type Value } from '../../values/index.js';
import type { Violation, ViolationSite } from '../rule.js';
import { Argument } from './argument.js';

/** A resource instance or data source, as the tables read it. */
export class CloudObject {
  readonly instance: PlannedInstance;
  readonly address: string;
  readonly arguments: Argument;
  /** The arguments of its provider's block. */
  readonly provider: Argument;
  readonly #inventory: Inventory;

  constructor(instance: PlannedInstance, inventory: Inventory) {
    this.instance = instance;
    this.address = describeAddress(instance.address);
    this.arguments = new Argument(withoutIgnored(instance));
    // A repeated provider has other arguments for each of its instances.
    this.provider = new Argument(
      (instance.provider?.block?.forEach ? undefined : instance.provider?.config) ?? UNKNOWN,
    );
    this.#inventory = inventory;
  }

  get type(): string {
    return this.instance.resource.type;
  }

  /** Whether an `import` block names it. It is then not created. */
  get isImported(): boolean {
    return this.#inventory.imported.has(this.address);
  }

  get(name: string): Argument {
    return this.arguments.get(name);
  }

  /** Its own argument, or the provider's when that is not set. */
  inherited(name: string): Argument {
    const own = this.get(name);
    return own.isSet ? own : this.provider.get(name);
  }

  /** Stands in for a provider setting that is not known. Only the objects of one provider configuration share it. */
  get providerKey(): string | undefined {
    const { provider } = this.instance;
    return provider && !provider.block?.forEach ? this.#inventory.keyOf(provider) : undefined;
  }

  /** The key of a provider's argument. Where it is not set, it is taken from the environment, which all share. */
  providerSetting(name: string): string | undefined {
    // An aliased block with nothing in it only holds a place for what a caller passes.
    const isPlaceholder = this.instance.provider?.block?.alias !== undefined && isBlank(this.provider.value);
    return (isPlaceholder ? undefined : this.provider.get(name).key) ?? this.providerKey;
  }

  /** The key of an argument that falls back on the provider's. */
  inheritedKey(name: string): string | undefined {
    const own = this.get(name);
    return own.isSet ? own.key : this.providerSetting(name);
  }

  at(address: string | undefined): CloudObject | undefined {
    return address === undefined ? undefined : this.#inventory.byAddress.get(address);
  }

  /** A violation on one of its arguments, which also points at where the value comes from. */
  violation(argument: Argument, summary: string, detail: string, related: readonly RelatedPlace[] = []): Violation {
    return { summary, detail, ...this.siteOf(argument, related) };
  }

  siteOf({ path }: Argument, related: readonly RelatedPlace[] = []): ViolationSite {
    const places = [...related, ...this.instance.originsOf(path)];
    return { subject: this.instance.placeOf(path), related: places, instances: [this.address] };
  }

  /** Where one of its arguments is written, for a violation by another object. */
  placesOf({ path }: Argument, message: string): RelatedPlace[] {
    return [{ message, range: this.instance.placeOf(path) }, ...this.instance.originsOf(path)];
  }
}

/** The objects of a plan. */
export class Inventory {
  static readonly #ofPlans = new WeakMap<Plan, Inventory>();
  readonly byAddress: ReadonlyMap<string, CloudObject>;
  /** The managed ones, in the order of the files, whether or not a real plan is sure to have them. */
  readonly managed: readonly CloudObject[];
  /** Those of them that a real plan is sure to have. */
  readonly certain: readonly CloudObject[];
  /** Those of them that are not imported. */
  readonly created: readonly CloudObject[];
  /** The addresses that `import` blocks name. */
  readonly imported: ReadonlySet<string>;
  readonly #providerKeys = new Map<PlannedProvider, string>();

  private constructor({ instances, imports }: Plan) {
    this.imported = new Set(imports.map(({ to }) => describeAddress(to)));
    const objects = instances.map((instance) => new CloudObject(instance, this));
    this.byAddress = new Map(objects.map((object) => [object.address, object]));
    this.managed = objects.filter(({ instance }) => instance.resource.mode === 'managed').sort(byPlace);
    this.certain = this.managed.filter(({ instance }) => instance.certain);
    this.created = this.certain.filter(({ isImported }) => !isImported);
  }

  /** Made once for all the rules. */
  static of(plan: Plan): Inventory {
    const inventory = Inventory.#ofPlans.get(plan) ?? new Inventory(plan);
    Inventory.#ofPlans.set(plan, inventory);
    return inventory;
  }

  keyOf(provider: PlannedProvider): string {
    const key = this.#providerKeys.get(provider) ?? `\0provider ${this.#providerKeys.size}`;
    this.#providerKeys.set(provider, key);
    return key;
  }
}

function byPlace(a: CloudObject, b: CloudObject): number {
  const [first, second] = [a.instance.resource.header, b.instance.resource.header];
  return compareStrings(first.file.path, second.file.path) || first.start - second.start;
}

/** Once an object exists, an argument in `ignore_changes` is not sent, and may hold anything. */
function withoutIgnored({ config, resource: { ignoreChanges } }: PlannedInstance): Value {
  if (ignoreChanges === 'all') return UNKNOWN;
  if (ignoreChanges.length === 0) return config;
  return mapChildren(config, (value, name) => (ignoreChanges.some(({ root }) => root === name) ? UNKNOWN : value));
}

function isBlank(value: Value): boolean {
  return isContainer(value) ? childValues(value).every(isBlank) : value.kind === 'null';
}
