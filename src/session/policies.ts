import { placeOfChange, type Comparison } from '../comparison/index.js';
import type { Root } from '../deployments/index.js';
import { noProblems, type Range, type Unchecked } from '../diagnostics/index.js';
import type { PlanResult } from '../evaluate/index.js';
import { relativePath } from '../host/index.js';
import type { Settings } from '../options/index.js';
import {
  checkPolicies,
  fingerprintOfPolicy,
  inputsOfSet,
  loadPolicies,
  Rulebook,
  type PolicyCheck,
  type PolicyFindings,
  type PolicySet,
  type TeamPolicy,
} from '../policies/index.js';
import { stringValue, types, unknownValue, type Value } from '../values/index.js';
import { asGuess, onlyFlags } from './deployment-walks.js';
import { errorsThatGo } from './errors-without.js';
import { assumedState, type DeploymentInputs } from './inputs.js';
import { policiesNotRun } from './messages.js';
import type { LoadedRoot } from './root-evaluator.js';

const NO_FINDINGS: PolicyFindings = { diagnostics: [], unchecked: [] };

interface Rulebooks {
  /** For a deployment's plan against an unknown state, in which everything is a creation. */
  readonly whole: Rulebook;
  /** For what a change does. */
  readonly ofChange: Rulebook;
}

/** Each thread decodes a set once. */
const rulebooks = new WeakMap<PolicySet, Promise<Rulebooks>>();

function policySetOf({ repositoryDirectory }: Root, { policySets }: Settings): PolicySet | undefined {
  return policySets?.find((set) => set.repositoryDirectory === repositoryDirectory);
}

async function rulebooksOf(set: PolicySet): Promise<Rulebooks> {
  const policies = await loadPolicies(set.texts, inputsOfSet(set), noProblems());
  const edited = new Set(set.edited);
  const whole = new Set(policies.filter((each) => !set.edited || edited.has(fingerprintOfPolicy(each))));
  return {
    whole: new Rulebook([...whole]),
    ofChange: new Rulebook(policies.flatMap((policy) => (whole.has(policy) ? beyondCreation(policy) : policy))),
  };
}

/** What is left for a comparison to show of a policy that has been held against every object as a new one. */
function beyondCreation(policy: TeamPolicy): TeamPolicy[] {
  const coversAll = policy.operations.includes('create');
  const operations = policy.operations.filter((each) => each === 'delete' || !coversAll);
  return policy.kind === 'resource' && operations.length > 0 ? [{ ...policy, operations }] : [];
}

/** Holds the plans of one root to its repository's policies. They are the plans that are made anyway. */
export class RootPolicies {
  readonly #root: LoadedRoot;
  readonly #settings: Settings;
  /** By workspace, what holds whatever the variables are. */
  readonly #inevitable = new Map<string | undefined, PolicyFindings>();

  constructor(root: LoadedRoot, settings: Settings) {
    this.#root = root;
    this.#settings = settings;
  }

  async checkPlan(result: PlanResult, inputs: DeploymentInputs): Promise<PolicyFindings> {
    const rulebook = (await this.#rulebooks())?.whole;
    if (!rulebook?.policies.length) return NO_FINDINGS;
    const findings = checkPolicies(rulebook, { ...result, ...this.#settingOf(inputs) });
    if (!inputs.deployment?.guessed) return findings;
    return underGuess(findings, inputs, () => this.#whateverTheVariables(rulebook, inputs));
  }

  /** `withGuessesOpen` compares once more with the guessed values unknown. A new deployment has none. */
  async checkChange(
    comparison: Comparison,
    inputs: DeploymentInputs,
    withGuessesOpen: (() => Promise<Comparison>) | undefined,
  ): Promise<PolicyFindings> {
    const rulebook = (await this.#rulebooks())?.ofChange;
    if (!rulebook?.policies.length) return NO_FINDINGS;
    const findings = checkPolicies(rulebook, { ...plansIn(comparison), ...this.#settingOf(inputs) });
    // With no deployment, a comparison takes the root at its defaults.
    if (inputs.deployment?.guessed === false) return findings;
    return underGuess(findings, inputs, async () =>
      withGuessesOpen
        ? checkPolicies(rulebook, { ...plansIn(await withGuessesOpen()), ...this.#settingOf(inputs, 'nameless') })
        : this.#whateverTheVariables(rulebook, inputs),
    );
  }

  /** What is left unchecked where no comparison could be made. */
  async withoutComparison(start: Range): Promise<Unchecked[]> {
    return (await this.#rulebooks())?.ofChange.policies.length ? [policiesNotRun(start)] : [];
  }

  /** The callers of a module show what it comes to. */
  async #rulebooks(): Promise<Rulebooks | undefined> {
    const { root } = this.#root.open;
    const set = root.checkedThrough ? undefined : policySetOf(root, this.#settings);
    if (set && !rulebooks.has(set)) rulebooks.set(set, rulebooksOf(set));
    return set && rulebooks.get(set);
  }

  #settingOf(inputs: DeploymentInputs, as?: 'nameless'): Pick<PolicyCheck, 'context' | 'isModule'> {
    const { directory, repositoryDirectory, role } = this.#root.open.root;
    const context = {
      name: textOrUnknown(as ? undefined : inputs.deployment?.name),
      workspace: textOrUnknown(this.#root.workspaceOf(inputs)),
      path: textOrUnknown(role === 'module' ? undefined : relativePath(repositoryDirectory, directory)),
    };
    return { context, isModule: role === 'module' };
  }

  async #whateverTheVariables(rulebook: Rulebook, inputs: DeploymentInputs): Promise<PolicyFindings> {
    const workspace = this.#root.workspaceOf(inputs);
    const known = this.#inevitable.get(workspace);
    if (known) return known;
    const { configuration, evaluator } = await this.#root.prepare(inputs);
    const given = this.#root.planInputs(inputs, configuration.root.module);
    const unknown = { ...given, variableSet: onlyFlags(given.variableSet) };
    const result = await evaluator.plan(unknown, assumedState(this.#settings));
    const findings = checkPolicies(rulebook, { ...result, ...this.#settingOf(inputs, 'nameless') });
    this.#inevitable.set(workspace, findings);
    return findings;
  }
}

/** An error stays one only if it also comes about without what tfwalk has guessed. */
async function underGuess(
  findings: PolicyFindings,
  { deployment }: DeploymentInputs,
  withoutGuesses: () => Promise<PolicyFindings>,
): Promise<PolicyFindings> {
  const guessed = await errorsThatGo(findings.diagnostics, withoutGuesses);
  const diagnostics = findings.diagnostics.map((each) =>
    guessed.has(each) ? { ...asGuess(each, { varFiles: deployment?.varFiles ?? [] }), isApprovable: undefined } : each,
  );
  return { ...findings, diagnostics };
}

function plansIn(comparison: Comparison): Omit<PolicyCheck, 'context' | 'isModule'> {
  const untouched = comparison.plan.changes.filter(({ action }) => action === 'none');
  return {
    ...comparison,
    changes: [...comparison.changes, ...untouched],
    placeOfDeletion: (change) => placeOfChange(change, comparison).range,
  };
}

function textOrUnknown(text: string | undefined): Value {
  return text === undefined ? unknownValue(types.string) : stringValue(text);
}
