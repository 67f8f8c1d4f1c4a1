import { gapsIn } from '../../changes/index.js';
import { groupBy } from '../../diagnostics/index.js';
import { withSensitiveParts } from '../../evaluate/index.js';
import type { Budget } from '../../hcl/index.js';
import { callName, describeAddress, type InstanceChange, type ObjectVersion, type Plan } from '../../plan/index.js';
import { completeObject, type BlockSchema } from '../../providers/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import type { PolicySurroundings } from '../language/functions.js';
import { selectMatching } from '../language/matching.js';
import { PlanEquality } from './equality.js';

/** The objects that there are once a plan is carried out, as a policy sees them. */
export class PlanSurroundings implements PolicySurroundings {
  readonly plan: Plan;
  /** The folder is a module that is planned alone, so its callers configure its providers and may add objects. */
  readonly isModule: boolean;
  readonly #budget: Budget;
  readonly #byType: ReadonlyMap<string, readonly InstanceChange[]>;
  readonly #attributes = new Map<ObjectVersion, Value>();
  readonly #equality: PlanEquality;
  #byAddress: ReadonlyMap<string, InstanceChange> | undefined;
  #gaps: readonly (string | undefined)[] | undefined;

  constructor(plan: Plan, isModule: boolean, budget: Budget) {
    this.plan = plan;
    this.isModule = isModule;
    this.#budget = budget;
    this.#byType = groupBy(plan.changes.filter(isManagedAfterwards), ({ type }) => type);
    this.#equality = new PlanEquality(({ address }) => {
      const change = this.changeAt(address);
      return change?.instance?.certain ? change.after?.value : undefined;
    });
  }

  /** For a managed object that the configuration has. */
  changeAt(address: string): InstanceChange | undefined {
    this.#byAddress ??= new Map([...this.#byType.values()].flat().map((each) => [describeAddress(each.address), each]));
    return this.#byAddress.get(address);
  }

  /** What `attrs` gives. */
  after({ type, after, instance }: InstanceChange): Value {
    const isCallers = this.isModule && !instance?.provider?.block;
    return this.#view(type, after, instance?.schema, isCallers ? undefined : instance?.provider?.config);
  }

  /** What `prior_attrs` gives. */
  before({ type, before, stored, instance }: InstanceChange): Value {
    const isCallers = this.isModule && !stored?.provider?.declaration;
    return this.#view(
      type,
      before,
      instance?.schema ?? stored?.schema,
      isCallers ? undefined : stored?.provider?.config,
    );
  }

  resources(type: string, filter: Value): Value {
    const changes = this.#byType.get(type) ?? [];
    this.#budget.spent += changes.length;
    const candidates = changes.map((each) => ({ attrs: this.after(each), certain: each.instance?.certain === true }));
    return selectMatching(candidates, filter, { areEqual: this.areEqual, mayBeMore: this.#mayHaveMore(type) });
  }

  dataSource(): Value {
    return UNKNOWN;
  }

  readonly areEqual = (a: Value, b: Value): boolean | undefined => this.#equality.areEqual(a, b);

  #view(
    type: string,
    version: ObjectVersion | undefined,
    schema: BlockSchema | undefined,
    provider = UNKNOWN as Value,
  ): Value {
    if (!version || !schema) return UNKNOWN;
    const view = this.#attributes.get(version) ?? withSensitiveParts(completeObject(type, version, provider), schema);
    this.#attributes.set(version, view);
    return view;
  }

  #mayHaveMore(type: string): boolean {
    // A block that could not be evaluated hides objects of its own type, and a module those of any.
    this.#gaps ??= gapsIn(this.plan).map(({ address }) => {
      const last = address.at(-1);
      return last && callName(last) === undefined ? last.name.split('.', 1)[0] : undefined;
    });
    return this.isModule || this.#gaps.some((hidden) => hidden === undefined || hidden === type);
  }
}

function isManagedAfterwards({ instance }: InstanceChange): boolean {
  return instance?.resource.mode === 'managed';
}
