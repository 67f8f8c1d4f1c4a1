import { argumentsOf } from '../changes/index.js';
import { placeOfChange, type Comparison } from '../comparison/index.js';
import { outermostRemote, providerAddressOf } from '../config/index.js';
import { groupBy, type Range } from '../diagnostics/index.js';
import type { Showable } from '../display/index.js';
import {
  describeAddress,
  nodeAt,
  previousAddressOf,
  resourceAt,
  type Address,
  type InstanceChange,
  type ObjectVersion,
  type PlannedInstance,
} from '../plan/index.js';
import { asPrivate, impliedType, type BlockSchema } from '../providers/index.js';
import {
  childAt,
  childEntries,
  isAbsent,
  mapChildren,
  mapValues,
  objectValue,
  UNKNOWN,
  unknownValue,
  withMarks,
  type Path,
  type Value,
} from '../values/index.js';
import { reasonOf, type ListedChange } from './actions.js';
import { schemaVersionOf } from './configuration.js';
import { unlessEmpty, type JsonObject } from './json.js';
import { secretOnlyIn, type PlanSecrets } from './secrets.js';
import { marksAny, splitObject, type SplitValue } from './values.js';

/** An object in `planned_values` or `prior_state`. */
export interface ListedObject {
  readonly address: Address;
  readonly json: JsonObject;
}

/** One instance in the three places where the format has it. */
export interface ResourceEntry {
  readonly change: JsonObject;
  readonly prior: ListedObject | undefined;
  readonly planned: ListedObject | undefined;
}

type Subject = Pick<InstanceChange, 'address' | 'type' | 'instance' | 'stored'>;

/** Writes the instances of one deployment's plan. */
export class ResourceWriter {
  readonly #comparison: Comparison;
  readonly #secrets: PlanSecrets;
  readonly #locate: (range: Range) => JsonObject;
  readonly #importIds: ReadonlyMap<string, Value | undefined>;

  constructor(comparison: Comparison, secrets: PlanSecrets, locate: (range: Range) => JsonObject) {
    this.#comparison = comparison;
    this.#secrets = secrets;
    this.#locate = locate;
    this.#importIds = new Map(comparison.plan.imports.map(({ to, id }) => [describeAddress(to), id]));
  }

  entryOf(change: ListedChange): ResourceEntry {
    const { address, action, actions, sure, dependsOn, causes } = change;
    const schema = schemaOf(change);
    const was = action === 'import' ? change.after : action === 'create' ? undefined : change.before;
    const [before, after] = [this.#conceal(was, change.after, schema), this.#conceal(change.after, was, schema)];
    const [prior, planned] = [before, after].map((side) => side && splitWhole(side, schema));
    const previous = previousAddressOf(change);
    const paths = actions.length > 1 ? causes.map((path) => shownPartOf(path, [before, after])) : [];
    const json = {
      ...this.#identityOf(change),
      previous_address: previous && this.#secrets.address(previous),
      module_address: this.#secrets.address(address.slice(0, -1)),
      change: {
        actions,
        before: prior?.known ?? null,
        after: planned?.known ?? null,
        before_unknown: prior && marksAny(prior.unknown) ? prior.unknown : undefined,
        after_unknown: planned?.unknown ?? {},
        before_sensitive: prior?.sensitive ?? false,
        after_sensitive: planned?.sensitive ?? false,
        replace_paths: unlessEmpty([...new Map(paths.map((path) => [JSON.stringify(path), path])).values()]),
        importing:
          action === 'import' ? { id: this.#secrets.text(this.#importIds.get(describeAddress(address))) } : undefined,
      },
      action_reason: reasonOf(change, this.#comparison.plan),
      tfwalk: { sure, depends_on: dependsOn, ...this.#locate(this.#placeOf(change)) },
    };
    return { change: json, prior: this.#listed(change, prior), planned: this.#listed(change, planned) };
  }

  /** A data source that a plan reads is no change, and is only in `prior_state`. */
  readObjectOf(instance: PlannedInstance): ListedObject | undefined {
    const { address, resource, value, config, schema } = instance;
    const shown = this.#conceal({ value, arguments: config }, undefined, schema);
    return this.#listed({ address, type: resource.type, instance }, shown && splitWhole(shown, schema));
  }

  /** Only a schema says which arguments are secrets, so without one just their names are told. */
  #conceal(
    version: ObjectVersion | undefined,
    other: ObjectVersion | undefined,
    schema: BlockSchema | undefined,
  ): Showable | undefined {
    if (!version) return undefined;
    const { concealer } = this.#secrets;
    if (schema) {
      const value = withoutComputedSecrets(attributesOf(version.value, schema), version, other);
      return concealer.concealBeside(other?.value, { value, schema });
    }
    const names = childEntries(argumentsOf({ config: version.arguments, schema })).map(([name]) => String(name));
    return concealer.conceal({ value: objectValue(new Map(names.map((name) => [name, UNKNOWN]))) });
  }

  #listed(subject: Subject, value: SplitValue | undefined): ListedObject | undefined {
    const json = value && {
      ...this.#identityOf(subject),
      schema_version: schemaVersionOf(schemaOf(subject)),
      values: value.known,
      sensitive_values: value.sensitive,
    };
    return json && { address: subject.address, json };
  }

  #identityOf({ address, type, instance, stored }: Subject): JsonObject {
    const { name = '', key } = address.at(-1) ?? {};
    return {
      address: this.#secrets.address(address),
      mode: instance?.resource.mode ?? 'managed',
      type,
      name: name.slice(name.lastIndexOf('.') + 1),
      index: this.#secrets.key(key),
      provider_name: instance?.provider?.provider.address ?? stored?.provider?.address ?? this.#providerOf(address),
    };
  }

  /** For a provider that could not be had. */
  #providerOf(address: Address): string | undefined {
    const { plan, baseRoot } = this.#comparison;
    const root = baseRoot && !resourceAt(plan.root.node, address) ? baseRoot : plan.root.node;
    const [node, resource] = [nodeAt(root, address), resourceAt(root, address)];
    return node && resource && providerAddressOf(node.module, resource.provider.localName, plan.dialect);
  }

  /** Nobody can open a file in the cache, so what is in a downloaded module lies at the block that brings it in. */
  #placeOf(change: InstanceChange): Range {
    const { plan, baseRoot } = this.#comparison;
    const { address, instance, stored } = change;
    const node = nodeAt(plan.root.node, address) ?? (baseRoot && nodeAt(baseRoot, stored?.address ?? address));
    const call = node && outermostRemote(node)?.call;
    return call?.header ?? instance?.resource.header ?? placeOfChange(change, this.#comparison).range;
  }
}

function schemaOf({ instance, stored }: Subject): BlockSchema | undefined {
  return instance ? instance.schema : stored?.schema;
}

/** An object with each attribute, as consumers expect also where all of it is unknown or secret. */
function attributesOf(value: Value, schema: BlockSchema): Value {
  const entries = mapValues(impliedType(schema).attributes, (type, name) =>
    withMarks(childAt(value, name) ?? unknownValue(type), value.marks),
  );
  return objectValue(entries);
}

/** The provider may have made any of its own values from an argument that only the other side calls a secret. */
function withoutComputedSecrets(value: Value, own: ObjectVersion, other: ObjectVersion | undefined): Value {
  if (secretOnlyIn(other?.arguments, own.arguments).length === 0) return value;
  return mapChildren(value, (part, name) => (isAbsent(childAt(own.arguments, name)) ? asPrivate(part) : part));
}

function splitWhole(value: Showable, schema: BlockSchema | undefined): SplitValue {
  const split = splitObject(value, schema);
  return { ...split, known: split.known ?? {} };
}

/** A path ends where its values are hidden, since the keys inside them may be secret too. */
function shownPartOf(path: Path, sides: readonly (Value | undefined)[]): Path {
  const isShown = (length: number): boolean =>
    sides.some((side) => path.slice(0, length).reduce<Value | undefined>(childAt, side) !== undefined);
  return path.filter((_, at) => at === 0 || isShown(at + 1));
}

/** Objects in the modules that hold them, as `root_module` has them. */
export function moduleTreeOf(objects: readonly ListedObject[], secrets: PlanSecrets, module: Address = []): JsonObject {
  const depth = module.length + 1;
  const inner = groupBy(
    objects.filter(({ address }) => address.length > depth),
    ({ address }) => describeAddress(address.slice(0, depth)),
  );
  return {
    address: secrets.address(module),
    resources: unlessEmpty(objects.filter(({ address }) => address.length === depth).map(({ json }) => json)),
    child_modules: unlessEmpty(
      [...inner.values()].map((held) => moduleTreeOf(held, secrets, held[0]?.address.slice(0, depth))),
    ),
  };
}
