import type { FileSystem } from '../host/index.js';
import {
  EMPTY_STATE,
  type Address,
  type InstanceChange,
  type ObjectVersion,
  type Plan,
  type PlannedAction,
  type PlannedInstance,
  type PlannedTree,
  type State,
} from '../plan/index.js';
import { childAt, holdsPending, type Path, type Value } from '../values/index.js';
import { argumentsOf } from './arguments.js';
import { completePlan } from './complete-plan.js';
import { planCreation } from './creation.js';
import { readLater, readNow } from './data-sources.js';
import { Differences, type Relation } from './differences.js';
import type { InstanceDraft, PlanMode, ReplacementTrigger } from './draft.js';
import { asApplied, asExisting, attributedTo, identityOfNew } from './existing-values.js';
import { MovedState } from './moved-state.js';
import type { Moves } from './moves.js';
import { digestOfNamedFiles } from './named-files.js';
import { relocationOf } from './relocation.js';
import { planUpdate } from './update.js';

type Decision = InstanceChange & { readonly after: ObjectVersion };

const MOST_CANDIDATES = 10;

/** Where the files that data sources name are found. */
export interface FileAccess {
  readonly files: FileSystem;
  readonly rootDirectory: string;
}

/**
 * Plans one instance after another against a state, as the walk reaches them. An object that the state lacks is created.
 * For one whose arguments differ, the provider says whether that is no change, an update or a replacement. What a new
 * object's provider computes is unknown until apply, so whatever reads it changes in turn.
 */
export class ChangePlanner {
  readonly #state: State;
  readonly #stored: MovedState;
  readonly #mode: PlanMode;
  readonly #access: FileAccess;
  readonly #differences = new Differences();
  /** By the instance's own address. */
  readonly #decisions = new Map<Address, Decision>();

  constructor(state: State, moves: Moves, mode: PlanMode, access: FileAccess) {
    this.#state = state;
    this.#stored = new MovedState(state === 'unknown' ? EMPTY_STATE : state, moves);
    this.#mode = mode;
    this.#access = access;
  }

  /** The value that references to an instance read. It is called once for each, after those that it depends on. */
  async valueOf(draft: InstanceDraft): Promise<Value> {
    const isManaged = draft.resource.mode === 'managed';
    if (!isManaged && this.#state === 'unknown') return draft.create();
    const decision = await (isManaged ? this.#decide(draft) : this.#read(draft));
    const identity = identityOfNew(draft, this.#state);
    const isRead = !isManaged && decision.action === 'none';
    const isPending =
      this.#state === 'unknown' ||
      (!this.#mode.applies && !isRead && decision.sure && draft.certain && decision.action !== 'import');
    const value = isPending ? attributedTo(decision.after.value, identity) : asExisting(decision.after.value, identity);
    this.#decisions.set(draft.address, { ...decision, after: { ...decision.after, value } });
    return value;
  }

  /** Once the walk is over. */
  planOf(tree: PlannedTree): Plan {
    const decided = tree.instances.flatMap((instance) => {
      const decision = this.#decisions.get(instance.address);
      return decision && (instance.resource.mode === 'managed' || decision.action === 'read')
        ? { ...decision, instance }
        : [];
    });
    return completePlan(tree, decided, { state: this.#state, stored: this.#stored, differences: this.#differences });
  }

  async #decide(draft: InstanceDraft): Promise<Decision> {
    const stored = this.#stored.at(draft.address);
    if (!stored) return this.#withoutObject(draft);
    const relocation = relocationOf(stored, draft, this.#differences);
    if (relocation?.sure) return { ...(await this.#creation(draft, 'create', true)), relocation };
    let decision: Decision = { ...(await planUpdate(stored, draft, this.#differences, this.#mode)), relocation };
    if (draft.mustBeReplaced) decision = { ...decision, action: 'replace', sure: true, causes: [] };
    for (const trigger of draft.triggers) {
      const relation = this.#watch(trigger);
      if (relation === 'same' || (decision.action === 'replace' && (decision.sure || relation === 'unsure'))) continue;
      decision = { ...decision, action: 'replace', sure: relation === 'differs', causes: [], trigger: trigger.range };
    }
    return decision.action === 'replace' ? { ...decision, after: await this.#newVersion(draft) } : decision;
  }

  /** Where its key or those of the state are unknown, an instance may be one that exists, and change as that would. */
  async #withoutObject(draft: InstanceDraft): Promise<Decision> {
    const candidates = this.#stored.candidatesFor(draft.address);
    let worst = await this.#creation(draft, draft.isImported ? 'import' : 'create', candidates?.length === 0);
    if (worst.sure) return worst;
    if (!candidates || candidates.length > MOST_CANDIDATES || draft.triggers.length > 0) {
      return { ...worst, action: 'replace' };
    }
    for (const stored of candidates) {
      const { action, before, changed, causes } = await planUpdate(stored, draft, this.#differences, this.#mode);
      if (action !== 'none' && worst.action !== 'replace') worst = { ...worst, action, before, changed, causes };
    }
    return worst;
  }

  async #creation(draft: InstanceDraft, action: PlannedAction, sure: boolean): Promise<Decision> {
    return changeTo(draft, action, sure, await this.#newVersion(draft));
  }

  async #newVersion(draft: InstanceDraft): Promise<ObjectVersion> {
    const { applies } = this.#mode;
    const config = applies ? asApplied(draft.config, identityOfNew(draft, this.#state)) : draft.config;
    const value = await this.#askAsNew({ ...draft, config });
    return { value, arguments: argumentsOf({ ...draft, config }) };
  }

  #askAsNew(draft: InstanceDraft): Promise<Value> {
    const { asks } = this.#mode;
    const isAsked = draft.provider?.provider.plansBlind ? asks === 'plans' : asks !== 'nothing';
    const isWorthText = this.#state !== 'unknown' && isAsked && !draft.isOneOfMany;
    const isYetToBeMade = !this.#mode.applies && draft.resource.mode === 'managed' && !draft.isImported;
    return isWorthText ? planCreation(draft, this.#differences.texts, isYetToBeMade) : draft.create();
  }

  /** An update or replacement of what `replace_triggered_by` names counts. A creation does not. */
  #watch({ instances, path }: ReplacementTrigger): Relation {
    if (!instances) {
      const isOpen = ({ action, stored }: Decision): boolean => action !== 'none' && !!stored?.openCounts.length;
      return [...this.#decisions.values()].some(isOpen) ? 'unsure' : 'same';
    }
    return this.#strongest(instances, ({ action, stored, after }) => {
      if (action !== 'update' && action !== 'replace') return 'same';
      if (path.length === 0 || !stored) return 'differs';
      return this.#differences.relate(partAt(stored.value, path), partAt(after.value, path));
    });
  }

  /** A plan puts off reading a data source while its arguments are unknown, or what it depends on has changes. */
  async #read(draft: InstanceDraft): Promise<Decision> {
    const awaited = this.#strongest(this.#mode.applies ? [] : draft.waitsFor(), ({ action }) =>
      action === 'none' || action === 'import' ? 'same' : 'differs',
    );
    const waits = holdsPending(draft.config) ? 'differs' : awaited;
    if (waits !== 'same') {
      return changeTo(draft, 'read', waits === 'differs', { value: readLater(draft), arguments: draft.config });
    }
    const digest = digestOfNamedFiles(draft, this.#access.files, this.#access.rootDirectory);
    const value = readNow(this.#whereItWasRead(draft), await this.#askAsNew(draft), digest);
    return changeTo(draft, 'none', true, { value, arguments: draft.config });
  }

  /**
   * Where a provider only may have left the account of its objects, the plan is made for the case that it has not, and says
   * so. Its data sources then find what they found before.
   */
  #whereItWasRead(draft: InstanceDraft): InstanceDraft {
    const { provider } = draft;
    const stored = provider && this.#stored.madeBy(provider);
    if (!stored?.provider || relocationOf(stored, draft, this.#differences)?.sure !== false) return draft;
    return { ...draft, provider: provider && { ...provider, config: stored.provider.config } };
  }

  #strongest(instances: readonly PlannedInstance[], judge: (decision: Decision) => Relation): Relation {
    let strongest: Relation = 'same';
    for (const { address, certain } of instances) {
      const decision = this.#decisions.get(address);
      const relation = decision ? judge(decision) : 'same';
      if (relation === 'differs' && decision?.sure && certain) return relation;
      if (relation !== 'same') strongest = 'unsure';
    }
    return strongest;
  }
}

function changeTo(
  { address, resource }: InstanceDraft,
  action: PlannedAction,
  sure: boolean,
  after: ObjectVersion,
): Decision {
  return { address, type: resource.type, action, sure, after, changed: [], causes: [] };
}

function partAt(value: Value, path: Path): Value {
  return path.reduce((whole, step) => childAt(whole, step) ?? whole, value);
}
