import { ChangePlanner, Moves, type PlanMode } from '../changes/index.js';
import { excuseForNewerTool, type Configuration, type ModuleNode, type VariableSet } from '../config/index.js';
import type { Diagnostic, Range } from '../diagnostics/index.js';
import { buildGraph, type ConfigGraph } from '../graph/index.js';
import type { Plan, State } from '../plan/index.js';
import type { Provider } from '../providers/index.js';
import { faultyCalls } from './faulty-calls.js';
import type { Inputs } from './inputs.js';
import { Inspector } from './inspector.js';
import { treeOf } from './planning/tree-of.js';
import { secretRanges } from './provenance/secrets.js';
import type { OpenCondition, WalkDiagnostic, WalkResult } from './result.js';
import { runWalk } from './run.js';
import { Walk, type Machine } from './scope/walk.js';
import { planStage } from './stages/plan.js';
import { SharedChecks } from './stages/shared-checks.js';
import { validateStage } from './stages/validate.js';

export interface EvaluatorSources extends Machine {
  readonly configuration: Configuration;
  readonly providers: ReadonlyMap<string, Provider>;
  /** Pass the same one for roots that call the same modules, so that each is validated once. */
  readonly shared?: SharedChecks;
}

export interface PlanResult extends WalkResult {
  readonly plan: Plan;
  /** The root's variables that something read, and whose values were not known. Sorted. */
  readonly unknownVariables: readonly string[];
  readonly readsUnknownWorkspace: boolean;
  readonly openConditions: readonly OpenCondition[];
  readonly inspector: Inspector;
}

/** Walks one loaded configuration, for any number of deployments. It keeps nothing of a finished walk. */
export class Evaluator {
  readonly moves: Moves;
  readonly machine: Required<Machine>;
  readonly #graph: ConfigGraph;
  readonly #testGraphs: readonly ConfigGraph[];
  readonly #sources: EvaluatorSources;
  #faultyCalls: readonly Diagnostic[] | undefined;

  constructor(sources: EvaluatorSources) {
    const { root, testRoots, dialect } = sources.configuration;
    // A module that a test runs is a root of its own, but the tool is still started in this one.
    this.machine = this.#sources = { startDirectory: root.module.directory, ...sources };
    this.moves = new Moves(root, dialect);
    this.#graph = buildGraph(root, sources.providers, dialect);
    this.#testGraphs = testRoots.map((testRoot) => buildGraph(testRoot, sources.providers, dialect));
  }

  /** An evaluator of another root with the same providers and files, such as a module that a test runs. */
  withRoot(root: ModuleNode): Evaluator {
    return new Evaluator({ ...this.#sources, configuration: { ...this.#sources.configuration, root, testRoots: [] } });
  }

  /** Checks the root, and the modules that its tests run, as `validate` would. Only `const` variables get values. */
  async validate(inputs: Inputs): Promise<WalkResult> {
    const stage = validateStage(this.#sources.shared ?? new SharedChecks());
    const walks = [
      new Walk(this.#graph, this.#sources, inputs),
      ...this.#testGraphs.map((graph) => new Walk(graph, this.#sources, { ...inputs, variableSet: undefined })),
    ];
    const results = await Promise.all(walks.map((walk) => runWalk(walk, stage)));
    return {
      diagnostics: this.#excused([
        ...(inputs.isModule ? [] : this.#graph.diagnosticsAsRoot),
        ...[...walks.map(({ graph }) => graph), ...results].flatMap(({ diagnostics }) => diagnostics),
      ]),
      unchecked: results.flatMap(({ unchecked }) => unchecked),
      secretTexts: results.flatMap(({ secretTexts }) => secretTexts),
      privateKeys: results.flatMap(({ privateKeys }) => privateKeys),
    };
  }

  /** Plans one deployment against a state, and checks it as `plan` would. */
  async plan(inputs: Inputs, state: State, mode?: PlanMode): Promise<PlanResult> {
    const { files } = this.#sources;
    const walk = new Walk(this.#graph, this.#sources, inputs, state, mode);
    const planner = new ChangePlanner(state, this.moves, walk.mode, { files, rootDirectory: walk.startDirectory });
    const stage = planStage(walk, planner);
    const result = await runWalk(walk, stage);
    this.#faultyCalls ??= faultyCalls(walk);
    return {
      ...result,
      diagnostics: this.#excused([...result.diagnostics, ...this.#faultyCalls]),
      plan: planner.planOf(treeOf(walk)),
      unknownVariables: [...walk.unknownVariables].sort(),
      readsUnknownWorkspace: walk.readsUnknownWorkspace,
      openConditions: walk.openConditions,
      inspector: new Inspector(walk, stage),
    };
  }

  /** Where secrets are written out. It takes a search, which a root with no findings does not need. */
  secretRanges(variableSets: readonly VariableSet[]): Range[] {
    return [this.#graph, ...this.#testGraphs].flatMap((graph) => secretRanges(graph, variableSets));
  }

  /** A tool that is newer than we know may have functions that we lack. */
  #excused(diagnostics: readonly WalkDiagnostic[]): WalkDiagnostic[] {
    const { newerTool } = this.#sources.configuration;
    return diagnostics.map((each) => (each.code === 'unknown-function' ? excuseForNewerTool(each, newerTool) : each));
  }
}
