import type { Configuration, VariableSet } from '../config/index.js';
import type { Range } from '../diagnostics/index.js';
import { buildGraph, type ConfigGraph } from '../graph/index.js';
import type { Plan } from '../plan/index.js';
import type { Provider } from '../providers/index.js';
import type { Inputs } from './inputs.js';
import { planOf } from './planning/plan-of.js';
import { secretRanges } from './provenance/secrets.js';
import type { WalkResult } from './result.js';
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
}

/** Walks one loaded configuration, for any number of deployments. It keeps nothing of a finished walk. */
export class Evaluator {
  readonly #graph: ConfigGraph;
  readonly #testGraphs: readonly ConfigGraph[];
  readonly #sources: EvaluatorSources;

  constructor(sources: EvaluatorSources) {
    const { root, testRoots, dialect } = sources.configuration;
    this.#sources = sources;
    this.#graph = buildGraph(root, sources.providers, dialect);
    this.#testGraphs = testRoots.map((testRoot) => buildGraph(testRoot, sources.providers, dialect));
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
      diagnostics: [...walks.map(({ graph }) => graph), ...results].flatMap(({ diagnostics }) => diagnostics),
      unchecked: results.flatMap(({ unchecked }) => unchecked),
      secretTexts: results.flatMap(({ secretTexts }) => secretTexts),
      privateKeys: results.flatMap(({ privateKeys }) => privateKeys),
    };
  }

  /** Checks one deployment as `plan` would. */
  async plan(inputs: Inputs): Promise<PlanResult> {
    const walk = new Walk(this.#graph, this.#sources, inputs);
    return { ...(await runWalk(walk, planStage(this.#graph))), plan: planOf(walk) };
  }

  /** Where secrets are written out. It takes a search, which a root with no findings does not need. */
  secretRanges(variableSets: readonly VariableSet[]): Range[] {
    return [this.#graph, ...this.#testGraphs].flatMap((graph) => secretRanges(graph, variableSets));
  }
}
