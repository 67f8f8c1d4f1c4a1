import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OPENTOFU, TERRAFORM } from '../../src/config/index.js';
import type { Diagnostic } from '../../src/diagnostics/index.js';
import type { Finding } from '../../src/findings/index.js';
import { DeclarationReader, mutatedDeclarations } from './declarations.js';
import { createEvaluator, Engine } from './engine.js';
import { checkFormatter } from './formatter.js';
import { Dice, mutate } from './mutations.js';
import { checkPolicy, mutatedPolicy } from './policies.js';
import type { Sample, Samples } from './samples.js';
import { checkUnits, mutatedUnits, readUnit } from './terragrunt.js';

export interface Trial {
  readonly seed: number;
  /** An expression or a policy, or the files of a root. */
  readonly input: string | Sample;
  /** The last stage that the input got through without an error. */
  readonly passed: 'nothing' | 'parser' | 'everything';
  /** What went wrong in tfwalk, as opposed to in the input. */
  readonly fault: string | undefined;
}

/** Of every hundred inputs. A root takes twenty times as long as an expression, and units take a whole run. */
const SHARES = { expressions: 60, roots: 12, declarations: 12, policies: 5, terragrunt: 10, units: 1 };
export type Kind = keyof typeof SHARES;
export const KINDS = Object.keys(SHARES) as Kind[];
const DIALECTS = [TERRAFORM, OPENTOFU];

type Check = () => Trial['passed'] | Promise<Trial['passed']>;

/** Tries one input for each seed from `firstSeed` on. A seed gives the same input as long as the samples are the same. */
export async function* fuzz(samples: Samples, firstSeed: number, count: number, kinds = KINDS): AsyncGenerator<Trial> {
  const scratch = mkdtempSync(join(tmpdir(), 'tfwalk-fuzz-'));
  const engine = new Engine(scratch);
  const reader = new DeclarationReader(scratch);
  const evaluators = await Promise.all(DIALECTS.map(createEvaluator));
  const makers: Record<Kind, (dice: Dice) => [Trial['input'], Check]> = {
    expressions(dice) {
      const expression = mutatedExpression(samples, dice);
      return [expression, async () => stagePassed(await dice.pick(evaluators)(expression))];
    },
    roots(dice) {
      const root = mutatedRoot(samples, dice);
      return [root, async () => stagePassed(await engine.check(root, dice.pick(DIALECTS)))];
    },
    declarations(dice) {
      const declarations = mutatedDeclarations(dice, dice.pick(samples.expressions));
      return [declarations, async () => stagePassed(await reader.check(declarations))];
    },
    policies(dice) {
      const policy = mutatedPolicy(dice);
      return [policy, () => checkPolicy(policy, dice)];
    },
    terragrunt(dice) {
      const units = mutatedUnits(dice, dice.pick(samples.expressions));
      return [units, async () => stagePassed(await readUnit(units))];
    },
    units(dice) {
      const units = mutatedUnits(dice, dice.pick(samples.expressions));
      return [units, async () => stagePassed(await checkUnits(units, scratch))];
    },
  };
  const lots = kinds.flatMap((kind) => Array<Kind>(SHARES[kind]).fill(kind));
  try {
    for (let seed = firstSeed; seed < firstSeed + count; seed++) {
      const dice = new Dice(seed);
      yield await attempt(seed, ...makers[dice.pick(lots)](dice));
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Every input goes through the formatter too. */
async function attempt(seed: number, input: Trial['input'], check: Check): Promise<Trial> {
  try {
    for (const source of typeof input === 'string' ? [`a=${input}\n`] : input.values()) checkFormatter(source);
    return { seed, input, passed: await check(), fault: undefined };
  } catch (thrown) {
    return { seed, input, passed: 'nothing', fault: thrown instanceof Error ? thrown.stack : String(thrown) };
  }
}

function mutatedRoot({ roots, expressions }: Samples, dice: Dice): Sample {
  const root = dice.pick(roots);
  const [name, text] = dice.pick([...root]);
  const donor = dice.pick([...dice.pick(roots).values()]);
  return new Map(root).set(name, mutate(text, { dice, donor, expression: dice.pick(expressions) }));
}

function mutatedExpression({ expressions }: Samples, dice: Dice): string {
  const material = { dice, donor: dice.pick(expressions), expression: dice.pick(expressions) };
  // As if read from a file, which cannot hold half of a surrogate pair.
  return Buffer.from(mutate(dice.pick(expressions), material)).toString();
}

function isMisplaced({ subject, fix }: Diagnostic): boolean {
  const ranges = [subject, ...(fix?.edits.map(({ range }) => range) ?? [])];
  return ranges.some(({ file, start, end }) => !(start >= 0 && start <= end && end <= file.text.length));
}

function stagePassed(diagnostics: readonly (Diagnostic | Finding)[]): Trial['passed'] {
  const misplaced = diagnostics.find((each) => 'subject' in each && isMisplaced(each));
  if (misplaced) throw new Error(`"${misplaced.summary}" points outside its file`);
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return 'everything';
  return errors.some(({ code }) => code === 'syntax-error') ? 'nothing' : 'parser';
}
