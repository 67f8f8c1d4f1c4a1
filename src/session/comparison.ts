import { compareDeployment, type Side } from '../comparison/index.js';
import type { Module } from '../config/index.js';
import { isError, stopsEveryPlan, type Diagnostic } from '../diagnostics/index.js';
import { ResultMerger } from '../evaluate/index.js';
import type { ComparedDeployment, Examination } from '../findings/index.js';
import { runRules } from '../rules/index.js';
import { asGuess, keyOf } from './deployment-walks.js';
import type { FormerRoot } from './former-root.js';
import type { DeploymentInputs } from './inputs.js';
import { notCompared } from './messages.js';
import type { RootEvaluator } from './root-evaluator.js';

/** Adds what the change does to each deployment of a root. `base` is undefined for a new root. */
export async function withComparison(
  examination: Examination,
  head: RootEvaluator,
  base: RootEvaluator | undefined,
  { deploymentNames, isChangedLibrary }: FormerRoot,
): Promise<Examination> {
  if (examination.diagnostics.some(stopsEveryPlan)) return examination;
  if ((await isUnseen(head)) && (!base || (await isUnseen(base)))) {
    return { ...examination, unchecked: [...examination.unchecked, notCompared(examination.start)] };
  }
  const formerNames = new Map(deploymentNames);
  const formerInputs = new Map(base?.open.inputs.map((inputs) => [inputs.variableSet.name, inputs]));
  const merger = new ResultMerger();
  const comparisons: ComparedDeployment[] = [];
  if (base && isChangedLibrary) merger.add({ diagnostics: await checkInterface(base, head) });
  // The callers of a module show what the change does to its instances.
  for (const inputs of head.open.root.checkedThrough ? [] : head.open.inputs) {
    const deployment = inputs.variableSet.name;
    const before = formerInputs.get(formerNames.get(deployment) ?? deployment) ?? loneCounterpart(head, base);
    const baseSide = base && before && (await sideOf(base, before));
    const comparison = await compareDeployment(baseSide, await sideOf(head, inputs));
    const { guessed = true, varFiles = [] } = inputs.deployment ?? {};
    const diagnostics = [...comparison.diagnostics, ...runRules('comparison', comparison)].map((each) =>
      guessed && isError(each) ? asGuess(each, { varFiles }) : each,
    );
    merger.add({ ...comparison, diagnostics, secretTexts: [] }, deployment);
    comparisons.push({ deployment, comparison });
  }
  const { diagnostics, unchecked, privateKeys } = merger.result();
  const { secrets } = examination;
  const retold = new Set(diagnostics.map(keyOf));
  return {
    ...examination,
    comparisons,
    diagnostics: [...examination.diagnostics.filter((each) => !retold.has(keyOf(each))), ...diagnostics],
    secrets: { ...secrets, privateKeys: [...(secrets.privateKeys ?? []), ...privateKeys] },
    unchecked: [...examination.unchecked, ...unchecked],
  };
}

async function moduleOf(root: RootEvaluator): Promise<Module> {
  return (await root.prepare(root.open.inputs[0])).configuration.root.module;
}

/** Its code could not be had, as when a unit's source does not download. Two empty plans would claim "no changes". */
async function isUnseen(root: RootEvaluator): Promise<boolean> {
  const module = await moduleOf(root);
  return module.resources.size + module.calls.size === 0 && module.mayHaveLost('');
}

async function checkInterface(base: RootEvaluator, head: RootEvaluator): Promise<Diagnostic[]> {
  return runRules('interface', { before: await moduleOf(base), after: await moduleOf(head) });
}

/** A root that gains its first variable file, or loses its last, is still the same deployment. */
function loneCounterpart(head: RootEvaluator, base: RootEvaluator | undefined): DeploymentInputs | undefined {
  const all = [...head.open.inputs, ...(base?.open.inputs ?? [])];
  return all.length === 2 && all.some(({ deployment }) => deployment === undefined) ? base?.open.inputs[0] : undefined;
}

/** Where nothing gives a root values, it is its defaults that are compared. */
async function sideOf(root: RootEvaluator, given: DeploymentInputs): Promise<Side> {
  const { configuration, evaluator } = await root.prepare(given);
  const inputs = { ...root.planInputs(given, configuration.root.module), variableSet: given.variableSet };
  return { evaluator, inputs };
}
