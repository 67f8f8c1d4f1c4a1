import { anyOf, compareDeployment, withOldStateLeft, type Comparison } from '../../comparison/index.js';
import type { Module } from '../../config/index.js';
import {
  codeIs,
  listOf,
  problemKey,
  stopsEveryPlan,
  type Diagnostic,
  type Unchecked,
} from '../../diagnostics/index.js';
import { ResultMerger } from '../../evaluate/index.js';
import type { DeploymentPrediction, Examination } from '../../findings/index.js';
import { hasUnreadPart, isDestructive } from '../../plan/index.js';
import { runRules } from '../../rules/index.js';
import type { FormerRoot } from '../former-root.js';
import type { RootPlans } from '../json-plans.js';
import { notCompared } from '../messages.js';
import type { RootPolicies } from '../policies.js';
import type { LoadedRoot } from '../root-evaluator.js';
import { outputsNotYetApplied } from './awaited-outputs.js';
import { compareUnderGuesses, judge, newDefaults, withGuessesOpen } from './guesses.js';
import { KeptObjects } from './kept-objects.js';
import { predictionOf } from './prediction.js';
import { isUnseen, sideOf, type DeployedSide } from './sides.js';
import { backendOf, stateMoveOf } from './state-move.js';

/** Past this many, a deployment that may be any of the base's is held against the first few only. */
const MOST_CANDIDATES = 5;

interface Commits {
  readonly head: LoadedRoot;
  /** Undefined for a new root. */
  readonly base: LoadedRoot | undefined;
  readonly former: FormerRoot;
  /** Gets each deployment, if the JSON plans are wanted. */
  readonly plans?: RootPlans | undefined;
}

/** Adds what the change does to each deployment of a root. */
export async function withComparison(
  examination: Examination,
  commits: Commits,
  policies: RootPolicies,
): Promise<Examination> {
  const { head, base, former } = commits;
  const uncompared = async (...reasons: Unchecked[]): Promise<Examination> => ({
    ...examination,
    unchecked: [...examination.unchecked, ...reasons, ...(await policies.withoutComparison(examination.start))],
  });
  if (examination.diagnostics.some(stopsEveryPlan)) return uncompared();
  const [after, before] = [await moduleOf(head), base && (await moduleOf(base))];
  if (isUnseen(after) && (!before || isUnseen(before))) return uncompared(notCompared(examination.start));

  const merger = new ResultMerger();
  const predictions: DeploymentPrediction[] = [];
  const foundBase: boolean[] = [];
  const kept = new KeptObjects();
  if (before && former.isChangedLibrary) merger.add({ diagnostics: runRules('interface', { before, after }) });
  // The callers of a module show what the change does to its instances.
  for (const given of head.open.root.checkedThrough ? [] : head.open.inputs) {
    const deployment = given.variableSet.name;
    const side = await sideOf(head, given);
    const { comparison, baseSide, diagnostics, caveats } = await predict(side, commits, examination);
    merger.add({ diagnostics, unchecked: comparison.unchecked, privateKeys: comparison.privateKeys }, deployment);
    const reopened = baseSide && ((): Promise<Comparison> => withGuessesOpen(comparison, baseSide, side));
    merger.add(await policies.checkChange(comparison, given, reopened), given.deployment && deployment);
    kept.add(deployment, comparison);
    foundBase.push(comparison.baseRoot !== undefined);
    await commits.plans?.addCompared({ base: baseSide, head: side, comparison, diagnostics, caveats });
    predictions.push(await predictionOf(deployment, comparison, caveats));
  }

  const { diagnostics, unchecked, privateKeys } = merger.result();
  const { secrets } = examination;
  const retold = new Set(diagnostics.map(problemKey));
  const hasBase = foundBase.length > 0 && foundBase.every(Boolean);
  const stands = (each: Diagnostic): boolean =>
    !retold.has(problemKey(each)) && !(hasBase && codeIs(each.code, 'settledByBase'));
  return {
    ...examination,
    predictions,
    diagnostics: [...examination.diagnostics.filter(stands).flatMap((each) => kept.narrow(each)), ...diagnostics],
    secrets: { ...secrets, privateKeys: [...(secrets.privateKeys ?? []), ...privateKeys] },
    unchecked: [...examination.unchecked, ...unchecked],
  };
}

async function moduleOf(root: LoadedRoot): Promise<Module> {
  return (await root.prepare(root.open.inputs[0])).configuration.root.module;
}

interface Predicted {
  readonly comparison: Comparison;
  readonly baseSide: DeployedSide | undefined;
  readonly diagnostics: readonly Diagnostic[];
  readonly caveats: readonly string[];
}

async function predict(
  head: DeployedSide,
  commits: Commits,
  { start, diagnostics: known }: Examination,
): Promise<Predicted> {
  const { name } = head.given.variableSet;
  const {
    formerNames = [],
    sure = true,
    sharesStateWith,
  } = commits.former.pairs.find(({ deployment }) => deployment === name) ?? {};
  const [base, ...others] = await formerSides(commits.base, formerNames);
  const move = base && sure ? stateMoveOf(base, head, start) : undefined;

  let comparison = await compareUnderGuesses(base, head);
  if (base && !sure) {
    const ofOthers: Comparison[] = [];
    for (const other of others) ofOthers.push(await compareUnderGuesses(other, head));
    comparison = anyOf(comparison, ...ofOthers);
  }
  if (move?.sure) comparison = withOldStateLeft(await compareDeployment(undefined, head), comparison);

  const range = backendOf(head)?.range ?? start;
  const diagnostics = [
    ...(await judge(comparison, base, head)),
    ...runRules('state-address', {
      move,
      sharing: sharesStateWith === undefined ? undefined : { other: sharesStateWith, range },
    }),
    ...(base ? await outputsNotYetApplied(head, base.root.open.host, known) : []),
  ];
  const relocation = comparison.plan.changes.find((change) => change.relocation)?.relocation;
  const defaults = base && comparison.changes.some(isDestructive) ? newDefaults(base, head) : [];
  const caveats = [
    ...(defaults.length > 0 ? [`with the new default of ${listOf(defaults.slice(0, 3))}`] : []),
    ...(sure ? [] : [`if it is what the base calls ${listOf(formerNames, 'or')}`]),
    ...(base?.module.files.some(({ hasSyntaxErrors }) => hasSyntaxErrors)
      ? ['against a base that does not parse']
      : []),
    ...(comparison.plan.modules.some(({ node }) => hasUnreadPart(node.module))
      ? ['apart from code that could not be read']
      : []),
    ...(move ? [move.sure ? 'in a new state' : 'unless its state is another'] : []),
    ...(sharesStateWith === undefined ? [] : [`in the state of ${sharesStateWith}`]),
    ...(relocation ? [`${relocation.sure ? 'in another' : 'unless it is in another'} ${relocation.what}`] : []),
  ];
  return { comparison, baseSide: base, diagnostics, caveats };
}

async function formerSides(base: LoadedRoot | undefined, names: readonly string[]): Promise<DeployedSide[]> {
  const sides: DeployedSide[] = [];
  for (const name of names.slice(0, MOST_CANDIDATES)) {
    const given = base?.open.inputs.find(({ variableSet }) => variableSet.name === name);
    if (base && given) sides.push(await sideOf(base, given));
  }
  return sides;
}
