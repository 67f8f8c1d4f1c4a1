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
import { FunctionTable, type FunctionSources } from './scope/function-table.js';
import { askProviders } from './validators.js';

export interface EvaluatorSources extends Pick<FunctionSources, 'files' | 'isIgnored' | 'homeDirectory'> {
  readonly configuration: Configuration;
  readonly providers: ReadonlyMap<string, Provider>;
}

export interface PlanResult extends WalkResult {
  readonly plan: Plan;
}

/** Walks one loaded configuration, for any number of deployments. It keeps nothing of a finished walk. */
export class Evaluator {
  readonly #graph: ConfigGraph;
  readonly #testGraphs: readonly ConfigGraph[];
  readonly #functions: FunctionTable;
  readonly #files: EvaluatorSources['files'];

  constructor(sources: EvaluatorSources) {
    const { root, testRoots, dialect } = sources.configuration;
    this.#functions = new FunctionTable({ ...sources, dialect, rootDirectory: root.module.directory });
    this.#files = sources.files;
    this.#graph = buildGraph(root, sources.providers, dialect);
    this.#testGraphs = testRoots.map((testRoot) => buildGraph(testRoot, sources.providers, dialect));
  }

  /** Checks the root, and the modules that its tests run, as `validate` would. Only `const` variables get values. */
  async validate(inputs: Inputs): Promise<WalkResult> {
    const walks = [await runWalk(this.#graph, this.#functions, { ...inputs, stage: 'validate' })];
    for (const graph of this.#testGraphs) {
      walks.push(await runWalk(graph, this.#functions, { ...inputs, stage: 'validate', variableSet: undefined }));
    }
    await askProviders(walks, this.#files);
    return {
      diagnostics: walks.flatMap((walk) => [...walk.graph.diagnostics, ...walk.diagnostics]),
      unchecked: walks.flatMap((walk) => walk.unchecked),
      secretTexts: walks.flatMap((walk) => [...walk.secretTexts]),
    };
  }

  /** Checks one deployment as `plan` would. */
  async plan(inputs: Inputs): Promise<PlanResult> {
    const walk = await runWalk(this.#graph, this.#functions, { ...inputs, stage: 'plan' });
    await askProviders([walk], this.#files);
    const { diagnostics, unchecked, secretTexts } = walk;
    return { diagnostics, unchecked, secretTexts: [...secretTexts], plan: planOf(walk) };
  }

  /** Where secrets are written out. It takes a search, which a root with no findings does not need. */
  secretRanges(variableSets: readonly VariableSet[]): Range[] {
    return [this.#graph, ...this.#testGraphs].flatMap((graph) => secretRanges(graph, variableSets));
  }
}
