import type { PlanMode } from '../../changes/index.js';
import type { Dialect, ModuleNode } from '../../config/index.js';
import type { ConfigGraph, Vertex } from '../../graph/index.js';
import { Budget, isInterchangeable, ExpressionMemo } from '../../hcl/index.js';
import type { FileSystem } from '../../host/index.js';
import type { PlannedImport, PlannedProvider, State } from '../../plan/index.js';
import type { FunctionAnswer, Provider, Unanswered } from '../../providers/index.js';
import type { Value } from '../../values/index.js';
import type { Inputs } from '../inputs.js';
import type { OpenCondition } from '../result.js';
import { ModuleInstance } from './module-instance.js';

/** Instances of all blocks together. Past it, each further block is checked once. */
const INSTANCE_BUDGET = 200_000;

const FULL_PLAN: PlanMode = { applies: false, asks: 'everything', knowsTime: true };

/** What functions can find out of the machine that they run on. */
export interface Machine {
  readonly files: FileSystem;
  readonly homeDirectory: string;
  /** Where the tool is started, which relative paths start from. By default, the root's folder. */
  readonly startDirectory?: string;
  /** Whether version control leaves an absolute path out. */
  readonly isIgnored: (path: string) => boolean;
}

/** The state of one pass over a graph. */
export class Walk {
  readonly graph: ConfigGraph;
  readonly dialect: Dialect;
  readonly machine: Machine;
  readonly inputs: Inputs;
  readonly state: State;
  readonly mode: PlanMode;
  readonly root: ModuleInstance;
  readonly startDirectory: string;
  /** Each expression has a limit of its own, but a root may have any number of them. */
  readonly budget = new Budget();
  readonly memo = new ExpressionMemo();
  readonly instances = { count: 0 };
  /** By provider, function and arguments. A promise while the provider is being asked. */
  readonly functionAnswers = new Map<string, FunctionAnswer | Unanswered | Promise<void>>();
  readonly imports: PlannedImport[] = [];
  readonly openConditions: OpenCondition[] = [];
  /** Under a harness: the vertices that no target needs, and those that need one which failed. */
  readonly leftOut = new Set<Vertex>();
  /** The default configurations that no block declares. */
  readonly impliedProviders = new Map<Provider, PlannedProvider>();
  /** The providers whose configuration with no settings has been checked. */
  readonly emptyConfigurations = new Set<Provider>();
  /** The text of sensitive values, which must show in no report. */
  readonly secretTexts = new Set<string>();
  readonly privateKeys = new Set<string>();
  /** The root's variables that were read, and for which no value is known. */
  readonly unknownVariables = new Set<string>();
  readsUnknownWorkspace = false;
  readonly #lastResults = new Map<object, { readonly input: Value; readonly result: unknown }>();
  readonly #modules = new Map<ModuleNode, ModuleInstance[]>();

  constructor(graph: ConfigGraph, machine: Machine, inputs: Inputs, state: State = 'unknown', mode = FULL_PLAN) {
    this.graph = graph;
    this.dialect = graph.dialect;
    this.machine = machine;
    this.inputs = inputs;
    this.state = state;
    this.mode = mode;
    this.startDirectory = machine.startDirectory ?? graph.root.module.directory;
    this.root = new ModuleInstance(graph.root);
    this.addInstance(this.root);
  }

  instancesOf(node: ModuleNode): readonly ModuleInstance[] {
    return this.#modules.get(node) ?? [];
  }

  addInstance(instance: ModuleInstance): void {
    const others = this.#modules.get(instance.node);
    if (others) others.push(instance);
    else this.#modules.set(instance.node, [instance]);
  }

  /** `compute`, which is not run again for a key until its input changes. Instances often share one large value. */
  reuse<Result>(key: object, input: Value, compute: () => Result): Result {
    const last = this.#lastResults.get(key);
    if (last && isInterchangeable(last.input, input)) return last.result as Result;
    const result = compute();
    this.#lastResults.set(key, { input, result });
    return result;
  }

  /** Takes room for more instances, if there is any: nested expansions multiply. */
  reserve(count: number): boolean {
    if (this.instances.count + count > INSTANCE_BUDGET) return false;
    this.instances.count += count;
    return true;
  }
}
