import { Differences } from '../../changes/index.js';
import {
  compareDeployment,
  compareInFull,
  proveUnchanged,
  underOtherValues,
  withRenames,
  type Comparison,
  type Side,
} from '../../comparison/index.js';
import type { Variable } from '../../config/index.js';
import type { Diagnostic } from '../../diagnostics/index.js';
import { runRules } from '../../rules/index.js';
import { asGuess } from '../deployment-walks.js';
import { errorsThatGo } from '../errors-without.js';
import { isUnseen, sideOf, type DeployedSide } from './sides.js';

/** Both sides of a comparison, with some inputs unknown. */
interface Opened {
  readonly base: Side;
  readonly head: Side;
  /** Those inputs, as their terms name them. */
  readonly names: ReadonlySet<string>;
}

/** Compares a deployment so that what tfwalk has guessed of its values hides nothing and excuses nothing. */
export async function compareUnderGuesses(base: DeployedSide | undefined, head: DeployedSide): Promise<Comparison> {
  const open = base && (await withDefaultsOpen(base, head));
  if (!open) return compareDeployment(base, head);
  const proof = await proveUnchanged(open.base, open.head);
  if (proof?.outputs.length === 0) return proof;
  const taken = proof ? await compareDeployment(base, head) : await withRenames(await compareInFull(base, head), head);
  return underOtherValues(taken, proof ?? (await compareInFull(open.base, open.head)), open.names);
}

/** The findings on a comparison. Where the variable files are a guess, an error that rests on them is a warning. */
export async function judge(
  comparison: Comparison,
  base: DeployedSide | undefined,
  head: DeployedSide,
): Promise<Diagnostic[]> {
  const diagnosticsOf = (each: Comparison): Diagnostic[] => [...each.diagnostics, ...runRules('comparison', each)];
  const diagnostics = diagnosticsOf(comparison);
  const { deployment } = head.given;
  const varFiles = deployment?.varFiles ?? [];
  if (!base || !isGuessed(head)) return diagnostics;
  const guessed = await errorsThatGo(diagnostics, async () => ({
    diagnostics: diagnosticsOf(await withGuessesOpen(comparison, base, head)),
  }));
  return diagnostics.map((each) => (guessed.has(each) ? asGuess(each, { varFiles }) : each));
}

/** The same comparison, with each variable unknown that has only its default or a guessed file's value. */
export async function withGuessesOpen(
  comparison: Comparison,
  base: DeployedSide,
  head: DeployedSide,
): Promise<Comparison> {
  const open = new Set([...defaultedVariables(base, head), ...[base, head].flatMap(variablesFromGuessedFiles)]);
  return open.size > 0 ? compareInFull(opening(base, open), opening(head, open)) : comparison;
}

async function withDefaultsOpen(base: DeployedSide, head: DeployedSide): Promise<Opened | undefined> {
  const variables = new Set(isGuessed(head) ? defaultedVariables(base, head) : []);
  const environment = new Set(
    [...head.root.environmentDefaults].flatMap(([name, fallback]) =>
      base.root.environmentDefaults.get(name) === fallback ? name : [],
    ),
  );
  const names = new Set([
    ...[...variables].map((name) => `var.${name}`),
    ...[...environment].map((name) => `env.${name}`),
  ]);
  if (names.size === 0) return undefined;
  const [openBase, openHead] = [
    await withoutEnvironment(base, environment),
    await withoutEnvironment(head, environment),
  ];
  // The source itself may come from the environment.
  if (isUnseen(openBase.module) || isUnseen(openHead.module)) return undefined;
  return { base: opening(openBase, variables), head: opening(openHead, variables), names };
}

function isGuessed({ given }: DeployedSide): boolean {
  return given.deployment?.guessed ?? true;
}

/**
 * The variables that only their defaults give a value. A default that the change edits is taken to be in use. So is one
 * that the files of another deployment replace: that variable is set in files, and not by the pipeline.
 */
function defaultedVariables(base: DeployedSide, head: DeployedSide): string[] {
  const differences = new Differences();
  return [...head.module.variables.values()].flatMap(({ name, default: is }) => {
    const was = base.module.variables.get(name)?.default;
    return was && is && differences.relate(was.value, is.value) === 'same' && !isSetInFiles(name, [base, head])
      ? name
      : [];
  });
}

/** The variables whose default the change adds or edits, and which are therefore taken to have it. */
export function newDefaults(base: DeployedSide, head: DeployedSide): string[] {
  const kept = new Set(defaultedVariables(base, head));
  const isTaken = ({ name, default: fallback }: Variable): boolean =>
    fallback !== undefined && !kept.has(name) && !isSetInFiles(name, [base, head]);
  return isGuessed(head) ? [...head.module.variables.values()].filter(isTaken).map(({ name }) => `var.${name}`) : [];
}

function isSetInFiles(name: string, sides: readonly DeployedSide[]): boolean {
  return sides.some(({ root }) => root.open.inputs.some(({ variableSet }) => variableSet.values.has(name)));
}

function variablesFromGuessedFiles({ given: { deployment, variableSet } }: DeployedSide): string[] {
  return [...variableSet.values].flatMap(([name, raw]) =>
    raw.origin === 'file' && deployment?.varFiles.includes(raw.attribute.range.file.path) ? name : [],
  );
}

function opening({ evaluator, inputs }: Side, openVariables: ReadonlySet<string>): Side {
  return { evaluator, inputs: { ...inputs, openVariables } };
}

async function withoutEnvironment(side: DeployedSide, names: ReadonlySet<string>): Promise<DeployedSide> {
  if (names.size === 0) return side;
  const root = await side.root.varied({ takesDefault: (name) => !names.has(name) });
  return sideOf(root, root.open.inputs[side.root.open.inputs.indexOf(side.given)] ?? root.open.inputs[0]);
}
