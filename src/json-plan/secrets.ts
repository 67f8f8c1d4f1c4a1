import type { Comparison } from '../comparison/index.js';
import type { Variable } from '../config/index.js';
import { Concealer, type SchemaValue } from '../display/index.js';
import { marksOf } from '../evaluate/index.js';
import { writeString } from '../hcl/index.js';
import { describeAddress, nodeAt, type Address, type InstanceKey, type Plan } from '../plan/index.js';
import {
  childAt,
  childEntries,
  childValues,
  deepMarks,
  holdsSecret,
  isContainer,
  isSecret,
  stringsIn,
  stringValue,
  withMarks,
  type Marks,
  type Value,
} from '../values/index.js';

/** The secrets of one deployment, at both commits. Every value, key and constant of its JSON plan passes through here. */
export class PlanSecrets {
  readonly concealer: Concealer;
  readonly #plan: Plan;
  readonly #privateKeys: ReadonlySet<string>;
  /** What each hidden instance key is written as. */
  readonly #aliases = new Map<string, string>();
  #clearTexts: ReadonlySet<string> | undefined;

  constructor(comparison: Comparison) {
    this.concealer = new Concealer(valuesOf(comparison), comparison.secretTexts);
    this.#plan = comparison.plan;
    this.#privateKeys = new Set(comparison.privateKeys);
  }

  /** Undefined when it is hidden or not a known string. */
  text(value: Value | undefined): string | undefined {
    const shown = value && this.concealer.conceal({ value });
    return shown?.kind === 'string' ? shown.value : undefined;
  }

  isHiddenKey(key: string): boolean {
    return this.#privateKeys.has(key) || this.text(stringValue(key)) === undefined;
  }

  /** Hidden keys are numbered, so that the addresses stay apart. */
  key(key: InstanceKey): InstanceKey {
    if (typeof key !== 'string' || !this.isHiddenKey(key)) return key;
    const alias = this.#aliases.get(key) ?? `(hidden key ${this.#aliases.size + 1})`;
    this.#aliases.set(key, alias);
    return alias;
  }

  /** Undefined for the root module. */
  address(address: Address): string | undefined {
    const steps = address.map((step) => {
      const key = this.key(step.key);
      // Terraform quotes a key as HCL does.
      return typeof key === 'string' ? { name: `${step.name}[${writeString(key)}]`, key: undefined } : step;
    });
    return describeAddress(steps) || undefined;
  }

  /** Whether a value tells nothing that the arguments of the plan's resources do not show already. */
  isShownAnyway(value: Value): boolean {
    if (isContainer(value)) return childValues(value).every((child) => this.isShownAnyway(child));
    this.#clearTexts ??= new Set(
      this.#plan.instances.flatMap(({ resource, config, schema }) =>
        resource.mode === 'managed' && schema ? stringsIn(this.concealer.conceal({ value: config, schema })) : [],
      ),
    );
    return value.kind === 'string' ? this.#clearTexts.has(value.value) : value.kind !== 'number';
  }
}

/**
 * All in which a secret may be met. Outputs are left out: a sensitive one often gathers every name in the root, and a
 * secret in it has been met where it came from.
 */
function* valuesOf({ plan, basePlan, changes }: Comparison): Iterable<SchemaValue> {
  for (const { instances, providers, modules } of basePlan ? [basePlan, plan] : [plan]) {
    for (const { config, value, schema } of instances) yield* [config, value].map((each) => ({ value: each, schema }));
    for (const { config, provider } of providers) yield { value: config, schema: provider.configSchema() };
    for (const { address, variables } of modules) {
      // The head may declare sensitive what the base did not, and its old value is a secret too.
      const declared = nodeAt(plan.root.node, address)?.module;
      for (const [name, value] of variables) yield asDeclared(value, declared?.variables.get(name));
    }
  }
  // Some of these come from other plans than those two.
  for (const { instance, stored, before, after } of changes) {
    if (before) yield { value: before.arguments, schema: instance?.schema ?? stored?.schema };
    if (after) yield { value: after.arguments, schema: instance?.schema };
    for (const { value, marks } of before ? secretOnlyIn(after?.arguments, before.arguments) : []) {
      yield { value: withMarks(value, marks) };
    }
  }
}

function asDeclared(value: Value, declaration: Variable | undefined): SchemaValue {
  return { value: declaration ? withMarks(value, marksOf(declaration)) : value };
}

/** The parts of one side of a change that the other side has as secrets, and this one does not. */
export function secretOnlyIn(other: Value | undefined, value: Value): { value: Value; marks: Marks }[] {
  if (!other || !holdsSecret(other) || isSecret(value) || value.kind === 'null') return [];
  if (isSecret(other) || !isContainer(value)) return [{ value, marks: deepMarks(other) }];
  return childEntries(value).flatMap(([step, child]) => secretOnlyIn(childAt(other, step), child));
}
