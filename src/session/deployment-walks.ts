import type { VariableSet } from '../config/index.js';
import type { Deployment, PublishedState, Root } from '../deployments/index.js';
import { codeIs, problemKey, withDoubt, withNote, type Diagnostic } from '../diagnostics/index.js';
import {
  MOST_ERRORS_OF_WORKSPACE,
  type Evaluator,
  type Inputs,
  type PlanResult,
  type WalkDiagnostic,
  type WalkResult,
} from '../evaluate/index.js';
import { relativePath } from '../host/index.js';
import type { Settings } from '../options/index.js';
import { runPlanRules } from '../rules/index.js';
import { errorKeys, errorsThatGo } from './errors-without.js';
import { assumedState } from './inputs.js';
import { withUpstreamOutputs } from './upstream.js';

/** Walks the deployments of one configuration, and holds each finding to what is known of its deployment. */
export class DeploymentWalks {
  readonly #evaluator: Evaluator;
  readonly #root: Root;
  readonly #settings: Settings;
  /** By workspace, the errors that hold whatever the variable files are. */
  readonly #inevitable = new Map<string | undefined, readonly Diagnostic[]>();

  constructor(evaluator: Evaluator, root: Root, settings: Settings) {
    this.#evaluator = evaluator;
    this.#root = root;
    this.#settings = settings;
  }

  validate(inputs: Inputs): Promise<WalkResult> {
    return blamingWorkspace(inputs, (each) => this.#evaluator.validate(each));
  }

  /** The walk's findings, with those of the rules. */
  async plan(inputs: Inputs, deployment: Deployment | undefined): Promise<PlanResult> {
    const result = await blamingWorkspace(inputs, (each) => this.#planWithUpstream(each));
    if (!deployment?.guessed) return result;
    const guessed = await errorsThatGo(result.diagnostics, () => this.#withoutFiles(inputs));
    const holds = (diagnostic: WalkDiagnostic): boolean =>
      !guessed.has(diagnostic) ||
      codeIs(diagnostic.code, 'incomplete') ||
      (diagnostic.refusedInput !== undefined && !deployment.replaceable?.includes(diagnostic.refusedInput));
    return {
      ...result,
      diagnostics: result.diagnostics.map((each) => (holds(each) ? each : asGuess(each, deployment))),
    };
  }

  async #withoutFiles(inputs: Inputs): Promise<Pick<WalkResult, 'diagnostics'>> {
    const diagnostics =
      this.#inevitable.get(inputs.workspace) ??
      (await this.#planWithUpstream({ ...inputs, variableSet: onlyFlags(inputs.variableSet) })).diagnostics;
    this.#inevitable.set(inputs.workspace, diagnostics);
    return { diagnostics };
  }

  /** An error that comes with one root's outputs, and goes without them, is about those. */
  async #planWithUpstream(inputs: Inputs): Promise<PlanResult> {
    const { directory, repositoryDirectory, upstream = [] } = this.#root;
    const matched = new Set<PublishedState>();
    const walkWith = (states: readonly PublishedState[]): Promise<PlanResult> =>
      this.#walk({
        ...inputs,
        completeData: states.length > 0 ? withUpstreamOutputs(directory, states, matched) : undefined,
      });
    const result = await walkWith(upstream);
    if (matched.size === 0) return result;
    const ofUpstream = await errorsThatGo(result.diagnostics, () => walkWith([]));
    const writers = new Map<string, string>();
    for (const state of ofUpstream.size > 0 ? [...matched] : []) {
      const { diagnostics } = matched.size === 1 ? result : await walkWith([state]);
      for (const key of errorKeys(diagnostics)) writers.set(key, relativePath(repositoryDirectory, state.directory));
    }
    const diagnostics = result.diagnostics.map((each) => {
      const writer = ofUpstream.has(each) ? writers.get(problemKey(each)) : undefined;
      return writer === undefined ? each : withNote(each, 'upstream-state', writer);
    });
    return { ...result, diagnostics };
  }

  async #walk(inputs: Inputs): Promise<PlanResult> {
    const result = await this.#evaluator.plan(inputs, assumedState(this.#settings));
    const { files, startDirectory: rootDirectory } = this.#evaluator.machine;
    const ofRules = await runPlanRules(
      result.plan,
      result.diagnostics,
      { files, rootDirectory },
      this.#settings.checks,
    );
    return {
      ...result,
      diagnostics: [...result.diagnostics, ...ofRules.diagnostics],
      unchecked: [...result.unchecked, ...ofRules.unchecked],
    };
  }
}

/** Where a workspace has many errors, marks those that go away without it, so that they can be told as one. */
async function blamingWorkspace<Result extends WalkResult>(
  inputs: Inputs,
  walk: (inputs: Inputs) => Promise<Result>,
): Promise<Result> {
  const result = await walk(inputs);
  if (inputs.workspace === undefined || errorKeys(result.diagnostics).size <= MOST_ERRORS_OF_WORKSPACE) return result;
  const ofWorkspace = await errorsThatGo(result.diagnostics, () => walk({ ...inputs, workspace: undefined }));
  const diagnostics = result.diagnostics.map((each) => ({ ...each, comesWithWorkspace: ofWorkspace.has(each) }));
  return { ...result, diagnostics };
}

/** A flag wins over every file, so its value is no guess. The other variables stay unknown. */
export function onlyFlags(variableSet: VariableSet | undefined): VariableSet | undefined {
  const values = new Map([...(variableSet?.values ?? [])].filter(([, { origin }]) => origin === 'flag'));
  return variableSet && values.size > 0 ? { ...variableSet, values, isComplete: false } : undefined;
}

export function asGuess(diagnostic: WalkDiagnostic, { varFiles }: Pick<Deployment, 'varFiles'>): WalkDiagnostic {
  const guess =
    varFiles.length > 0
      ? 'which variable files this root is deployed with'
      : 'that this root is deployed with its defaults';
  return withDoubt(diagnostic, 'guess', guess);
}
