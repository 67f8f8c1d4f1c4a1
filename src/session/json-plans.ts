import { compareInFull } from '../comparison/index.js';
import { parseVersion, versionText } from '../config/index.js';
import { codeIs, isError, stopsEveryPlan, type Code, type Diagnostic, type Range } from '../diagnostics/index.js';
import type { Examination } from '../findings/index.js';
import { buildGraph } from '../graph/index.js';
import { relativePath } from '../host/index.js';
import { emptyJsonPlan, jsonPlanOf, type JsonPlanHeading } from '../json-plan/index.js';
import type { ComparedDeployment } from './comparing/compared-deployment.js';
import { isUnseen, sideOf } from './comparing/sides.js';
import { internalError } from './messages.js';
import type { RootEvaluator } from './root-evaluator.js';
import type { PlanText } from './uses.js';

/** Those that say nothing of whether Terraform could plan. */
const CODES_OF_POLICIES = new Set<string>(['policy-failed', 'invalid-policy-file'] satisfies Code[]);

/**
 * Makes the JSON plans of one root. A comparison hands over each deployment as it goes, so that its plans need not be
 * made twice or kept. The deployments that it does not reach are planned afterwards.
 */
export class RootPlans {
  #examination: Examination;
  readonly #root: RootEvaluator | undefined;
  readonly #texts = new Map<string, string>();
  /** False after a time-out or the like, which may have left values unknown that another run would know. */
  isLasting = true;

  /** There is no `root` after a bug. */
  constructor(examination: Examination, root: RootEvaluator | undefined) {
    this.#examination = examination;
    this.#root = root;
  }

  async addCompared(compared: ComparedDeployment): Promise<void> {
    const { base, head, comparison } = compared;
    // A proof of "no changes" needs no provider, and so lacks the defaults that a policy looks at.
    const { plan, basePlan } = comparison.isProof ? await compareInFull(base, head) : comparison;
    await this.#add({ ...compared, comparison: { ...comparison, plan, basePlan } }, true);
  }

  /**
   * Plans the deployments that are left. A root that reads the same in the base is its own base, and any other gets a
   * first plan. A bug on the way is added to the examination.
   */
  async finish(examination: Examination, isUnchanged: boolean): Promise<Examination> {
    const { diagnostics, start } = (this.#examination = examination);
    try {
      if (this.#root && !diagnostics.some(stopsEveryPlan)) await this.#addOthers(this.#root, isUnchanged);
      return examination;
    } catch (failure) {
      return { ...examination, diagnostics: [...diagnostics, internalError(failure, start, undefined)] };
    }
  }

  /** One for each deployment, also where it could not be planned. */
  texts(): PlanText[] {
    const { root, dialect } = this.#examination;
    const declared = root.deployments.map(({ name }) => name);
    const names =
      this.#root?.open.inputs.map(({ variableSet }) => variableSet.name) ?? (declared[0] ? declared : ['default']);
    return names.map((deployment) => ({
      deployment,
      text:
        this.#texts.get(deployment) ??
        emptyJsonPlan({
          ...this.#headingOf(deployment),
          toolVersion: versionText(dialect.knownRelease),
          errored: true,
        }),
    }));
  }

  async #addOthers(root: RootEvaluator, isUnchanged: boolean): Promise<void> {
    for (const given of root.open.inputs.filter(({ variableSet }) => !this.#texts.has(variableSet.name))) {
      const head = await sideOf(root, given);
      if (isUnseen(head.module)) continue;
      const planned = await compareInFull(isUnchanged ? head : undefined, head);
      // That is a proof too, also for the unknowns that cannot be seen to be the same.
      const comparison = isUnchanged ? { ...planned, changes: [], outputs: [] } : planned;
      await this.#add({ head, comparison, diagnostics: [], caveats: [] }, isUnchanged);
    }
  }

  async #add({ head, comparison, diagnostics, caveats }: ComparedDeployment, compared: boolean): Promise<void> {
    const { variableSet } = head.given;
    const { configuration, providers } = await head.root.prepare(head.given);
    const { root, dialect, pinnedVersion } = configuration;
    const isOfPlan = ({ code, stage = 'validate', variableSets }: Diagnostic): boolean =>
      stage !== 'apply' && !CODES_OF_POLICIES.has(code) && (variableSets?.includes(variableSet.name) ?? true);
    const standing = this.#examination.diagnostics.filter(
      ({ code }) => !comparison.baseRoot || !codeIs(code, 'settledByBase'),
    );
    const text = jsonPlanOf({
      ...this.#headingOf(variableSet.name),
      ...{ comparison, compared, caveats, variableSet },
      toolVersion: versionText(parseVersion(pinnedVersion?.text ?? '') ?? dialect.knownRelease),
      errored: [...standing, ...diagnostics].some((each) => isError(each) && isOfPlan(each)),
      graph: buildGraph(root, providers, dialect),
      locate: (range) => this.#locate(range),
    });
    this.#texts.set(variableSet.name, text);
    this.isLasting &&= !comparison.unchecked.some(({ isTransient }) => isTransient);
  }

  #headingOf(deployment: string): Pick<JsonPlanHeading, 'root' | 'deployment' | 'guessed'> {
    const { directory, repositoryDirectory, deployments } = this.#examination.root;
    const guessed = deployments.find(({ name }) => name === deployment)?.guessed ?? true;
    return { root: relativePath(repositoryDirectory, directory), deployment, guessed };
  }

  #locate(range: Range): { file: string; line: number } {
    const { root, places } = this.#examination;
    const { file, start } = places?.placeOf(range) ?? range;
    return { file: relativePath(root.repositoryDirectory, file.path), line: file.lineAt(start) };
  }
}
