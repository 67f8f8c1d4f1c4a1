import type { Dialect, ModuleNode, Target } from '../../config/index.js';
import { enforceLimit, type Range, type Unchecked } from '../../diagnostics/index.js';
import type { ConfigGraph, Vertex } from '../../graph/index.js';
import { Budget } from '../../hcl/index.js';
import type { InstanceKey, PlannedImport, PlannedProvider } from '../../plan/index.js';
import type { Provider } from '../../providers/index.js';
import type { Inputs } from '../inputs.js';
import type { WalkDiagnostic } from '../result.js';
import type { BodyToValidate } from '../validators.js';
import type { Frame } from './frame.js';
import type { FunctionTable } from './function-table.js';
import { ModuleInstance } from './module-instance.js';

/** Instances of all blocks together. Past it, each further block is checked once. */
const INSTANCE_BUDGET = 200_000;

/** What makes one walk differ from another over the same graph. */
export interface WalkInputs extends Inputs {
  /** `validate` knows no variable and expands nothing. `plan` knows what the files tell. */
  readonly stage: 'validate' | 'plan';
}

/** An instance that an `import` block names. Whether it exists is known only once the walk is over. */
export interface ImportedInstance {
  readonly frame: Frame;
  readonly target: Target;
  /** One for each module on the way, then the resource's. */
  readonly keys: readonly InstanceKey[];
}

/** The state of one pass over a graph. */
export class Walk {
  readonly graph: ConfigGraph;
  readonly dialect: Dialect;
  readonly inputs: WalkInputs;
  readonly planning: boolean;
  readonly functions: FunctionTable;
  readonly root: ModuleInstance;
  readonly diagnostics: WalkDiagnostic[] = [];
  readonly unchecked: Unchecked[] = [];
  /** For the providers' own validators, which are asked together once the walk is over. */
  readonly questions: BodyToValidate[] = [];
  readonly imported: ImportedInstance[] = [];
  readonly imports: PlannedImport[] = [];
  /** The default configurations that no block declares. */
  readonly impliedProviders = new Map<Provider, PlannedProvider>();
  /** The text of sensitive values, which must show in no report. */
  readonly secretTexts = new Set<string>();
  visiting: Vertex | undefined;
  readonly #instances = new Map<ModuleNode, ModuleInstance[]>();
  readonly budget = new Budget();
  #instanceCount = 0;

  constructor(graph: ConfigGraph, functions: FunctionTable, inputs: WalkInputs) {
    this.graph = graph;
    this.dialect = graph.dialect;
    this.functions = functions;
    this.inputs = inputs;
    this.planning = inputs.stage === 'plan';
    this.root = this.addInstance(graph.root);
  }

  instancesOf(node: ModuleNode): readonly ModuleInstance[] {
    return this.#instances.get(node) ?? [];
  }

  addInstance(node: ModuleNode, caller?: Frame, key?: InstanceKey): ModuleInstance {
    const instance = new ModuleInstance(node, caller, key, this.planning ? this.graph.constants.get(node) : undefined);
    const others = this.#instances.get(node);
    if (others) others.push(instance);
    else this.#instances.set(node, [instance]);
    return instance;
  }

  /** Takes room for more instances, if there is any: nested expansions multiply. */
  reserve(count: number): boolean {
    if (this.#instanceCount + count > INSTANCE_BUDGET) return false;
    this.#instanceCount += count;
    return true;
  }

  /** Each expression has a limit of its own, but a root may have any number of them. */
  enforceStepLimit(): void {
    enforceLimit('walkSteps', this.budget.spent);
  }

  leaveUnchecked(what: string, reason: string, subject: Range, failed = false): void {
    this.unchecked.push({ what, reason, subject, failed });
  }
}
