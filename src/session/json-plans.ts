import { compareInFull } from '../comparison/index.js';
import { parseVersion, versionText } from '../config/index.js';
import {
  codeIs,
  isError,
  LimitError,
  limitExceeded,
  stopsEveryPlan,
  type Code,
  type Diagnostic,
  type Range,
} from '../diagnostics/index.js';
import type { Examination } from '../findings/index.js';
import { buildGraph } from '../graph/index.js';
import { relativePath } from '../host/index.js';
import { emptyJsonPlan, jsonPlanOf, type JsonPlanHeading } from '../json-plan/index.js';
import type { ComparedDeployment } from './comparing/compared-deployment.js';
import { isUnseen, sideOf, type DeployedSide } from './comparing/sides.js';
import type { DeploymentInputs } from './inputs.js';
import { internalError } from './messages.js';
import type { LoadedRoot } from './root-evaluator.js';
import type { PlanText } from './uses.js';

/** Those that say nothing of whether Terraform could plan. */
const CODES_OF_POLICIES = new Set<string>(['policy-failed', 'invalid-policy-file'] satisfies Code[]);

/**
 * Makes the JSON plans of one root. A comparison hands over each deployment as it goes, so that its plans need not be
 * made twice or kept. The deployments that it does not reach are planned afterwards.
 */
export class RootPlans {
  #examination: Examination;
  /** Of making the plans. They cost a deployment its plan, and leave the comparison as it is. */
  readonly #failures: Diagnostic[] = [];
  readonly #root: LoadedRoot | undefined;
  /** By the deployment's name. Undefined for one that could not be planned. */
  readonly #texts = new Map<string, string | undefined>();
  /** False after a time-out or the like, which may have left values unknown that another run would know. */
  isLasting = true;

  /** There is no `root` after a bug. */
  constructor(examination: Examination, root: LoadedRoot | undefined) {
    this.#examination = examination;
    this.#root = root;
  }

  async addCompared(compared: ComparedDeployment): Promise<void> {
    const { base, head, comparison } = compared;
    await this.#attempt(head.given, async () => {
      // A proof of "no changes" needs no provider, and so lacks the defaults that a policy looks at.
      const { plan, basePlan } = comparison.isProof ? await compareInFull(base, head) : comparison;
      return this.#textOf({ ...compared, comparison: { ...comparison, plan, basePlan } }, true);
    });
  }

  /** Plans the deployments that are left, and adds to the examination what went wrong with any. */
  async finish(examination: Examination, isUnchanged: boolean): Promise<Examination> {
    const { diagnostics } = (this.#examination = examination);
    const root = diagnostics.some(stopsEveryPlan) ? undefined : this.#root;
    for (const given of root?.open.inputs ?? []) {
      if (!root || this.#texts.has(given.variableSet.name)) continue;
      await this.#attempt(given, async () => this.#withoutComparison(await sideOf(root, given), isUnchanged));
    }
    return this.#failures.length > 0
      ? { ...examination, diagnostics: [...diagnostics, ...this.#failures] }
      : examination;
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

  async #attempt({ variableSet: { name } }: DeploymentInputs, make: () => Promise<string | undefined>): Promise<void> {
    const { start } = this.#examination;
    try {
      this.#texts.set(name, await make());
    } catch (failure) {
      this.#texts.set(name, undefined);
      this.isLasting = false;
      this.#failures.push(
        failure instanceof LimitError ? limitExceeded(failure.limit, start) : internalError(failure, start, undefined),
      );
    }
  }

  /** A root that reads the same in the base is its own base, and any other gets a first plan. */
  async #withoutComparison(head: DeployedSide, isUnchanged: boolean): Promise<string | undefined> {
    if (isUnseen(head.module)) return undefined;
    const planned = await compareInFull(isUnchanged ? head : undefined, head);
    // That it reads the same is a proof, also for the unknowns that cannot be seen to be the same.
    const comparison = isUnchanged ? { ...planned, changes: [], outputs: [] } : planned;
    return this.#textOf({ head, comparison, diagnostics: [], caveats: [] }, isUnchanged);
  }

  async #textOf({ head, comparison, diagnostics, caveats }: ComparedDeployment, compared: boolean): Promise<string> {
    const { variableSet } = head.given;
    const { configuration, providers } = await head.root.prepare(head.given);
    const { root, dialect, pinnedVersion } = configuration;
    const isOfPlan = ({ code, stage = 'validate', deployments }: Diagnostic): boolean =>
      stage !== 'apply' && !CODES_OF_POLICIES.has(code) && (deployments?.includes(variableSet.name) ?? true);
    const standing = this.#examination.diagnostics.filter(
      ({ code }) => !comparison.baseRoot || !codeIs(code, 'settledByBase'),
    );
    this.isLasting &&= !comparison.unchecked.some(({ isTransient }) => isTransient);
    return jsonPlanOf({
      ...this.#headingOf(variableSet.name),
      ...{ comparison, compared, caveats, variableSet },
      toolVersion: versionText(parseVersion(pinnedVersion?.text ?? '') ?? dialect.knownRelease),
      errored: [...standing, ...diagnostics].some((each) => isError(each) && isOfPlan(each)),
      graph: buildGraph(root, providers, dialect),
      locate: (range) => this.#locate(range),
    });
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
