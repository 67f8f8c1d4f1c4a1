import type { ModuleNode } from '../config/index.js';
import type { Range } from '../diagnostics/index.js';
import type { InstanceDraft, PlannedInstance, Planning, ReplacementTrigger } from '../plan/index.js';
import { childAt, type Path, type Value } from '../values/index.js';
import { idOf, stepsOf, type Steps } from './address.js';
import { planCreation } from './creation.js';
import { readLater, type DataReader } from './data-sources.js';
import { type Differences, type Relation } from './differences.js';
import type { State, StoredObject } from './state.js';
import { asExisting, holdsPending, named } from './unknowns.js';
import { planUpdate, type Update } from './update.js';

/** What a plan does to one instance of the head. */
export interface Outcome extends Omit<Update, 'action'> {
  readonly action: Update['action'] | 'create' | 'import';
  readonly stored: StoredObject | undefined;
  /** The entry of `replace_triggered_by` that replaces it. */
  readonly trigger?: Range;
}

/** Plans each instance of the head against the state, so that what reads a replaced object changes in turn. */
export class HeadPlanner {
  readonly #root: ModuleNode;
  readonly #state: State;
  readonly #differences: Differences;
  readonly #readNow: DataReader;
  readonly #outcomes = new Map<string, Outcome>();

  constructor(root: ModuleNode, state: State, differences: Differences, readNow: DataReader) {
    this.#root = root;
    this.#state = state;
    this.#differences = differences;
    this.#readNow = readNow;
  }

  outcomeAt(steps: Steps): Outcome | undefined {
    return this.#outcomes.get(idOf(steps));
  }

  readonly plan = async (draft: InstanceDraft, planning: Planning): Promise<Value> => {
    const steps = stepsOf(draft, this.#root);
    // What is new must not be taken for what the base had at the same address.
    const name = `new ${idOf(steps)}`;
    if (draft.address.mode !== 'managed') return this.#read(draft, planning, name);
    const outcome = await this.#decide(draft, steps, planning);
    const isPending = outcome.sure && draft.certain && outcome.action !== 'import';
    const value = isPending ? named(outcome.value, name) : asExisting(outcome.value, name);
    this.#outcomes.set(idOf(steps), { ...outcome, value });
    return value;
  };

  async #decide(draft: InstanceDraft, steps: Steps, planning: Planning): Promise<Outcome> {
    const stored = this.#state.at(steps);
    if (!stored) {
      const mayExist = this.#state.mayHold(steps);
      const action = mayExist ? 'replace' : draft.isImported ? 'import' : 'create';
      return {
        action,
        sure: !mayExist,
        paths: [],
        value: await planCreation(draft, planning, this.#differences.texts),
        stored,
      };
    }
    let outcome: Outcome = { ...(await planUpdate(stored, draft, this.#differences)), stored };
    for (const trigger of draft.triggers) {
      const relation = this.#watch(trigger);
      if (relation === 'same' || (outcome.action === 'replace' && (outcome.sure || relation === 'unsure'))) continue;
      outcome = { ...outcome, action: 'replace', sure: relation === 'differs', paths: [], trigger: trigger.range };
    }
    return outcome.action === 'replace'
      ? { ...outcome, value: await planCreation(draft, planning, this.#differences.texts) }
      : outcome;
  }

  /** An update or replacement of what `replace_triggered_by` names counts. A creation does not. */
  #watch({ instances, path }: ReplacementTrigger): Relation {
    if (!instances) {
      const isOpen = ({ action, stored }: Outcome): boolean => action !== 'none' && !!stored?.openCounts.length;
      return [...this.#outcomes.values()].some(isOpen) ? 'unsure' : 'same';
    }
    return this.#strongest(instances, ({ action, stored, value }) => {
      if (action !== 'update' && action !== 'replace') return 'same';
      if (path.length === 0 || !stored) return 'differs';
      return this.#differences.relate(partAt(stored.instance.value, path), partAt(value, path));
    });
  }

  /** A plan puts off reading a data source while its arguments are unknown, or what it depends on has changes. */
  async #read(draft: InstanceDraft, planning: Planning, name: string): Promise<Value> {
    const awaited = this.#strongest(draft.waitsFor(), ({ action }) =>
      action === 'none' || action === 'import' ? 'same' : 'differs',
    );
    const waits = holdsPending(draft.config) ? 'differs' : awaited;
    if (waits === 'same') return this.#readNow(draft, planning);
    return readLater(draft, name, waits === 'differs' && draft.certain);
  }

  #strongest(instances: readonly PlannedInstance[], judge: (outcome: Outcome) => Relation): Relation {
    let strongest: Relation = 'same';
    for (const instance of instances) {
      const outcome = this.outcomeAt(stepsOf(instance, this.#root));
      const relation = outcome ? judge(outcome) : 'same';
      if (relation === 'differs' && outcome?.sure && instance.certain) return relation;
      if (relation !== 'same') strongest = 'unsure';
    }
    return strongest;
  }
}

function partAt(value: Value, path: Path): Value {
  return path.reduce((whole, step) => childAt(whole, step) ?? whole, value);
}
