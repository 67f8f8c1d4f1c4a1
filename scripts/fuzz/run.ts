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
import type { Sample, Samples } from './samples.js';
import { checkUnits, mutatedUnits } from './terragrunt.js';

export interface Trial {
  readonly seed: number;
  /** An expression, or the files of a root. */
  readonly input: string | Sample;
  /** The last stage that the input got through without an error. */
  readonly passed: 'nothing' | 'parser' | 'everything';
  /** What went wrong in tfwalk, as opposed to in the input. */
  readonly fault: string | undefined;
}

/** A whole root takes twenty times as long as an expression. */
const INPUTS_PER_ROOT = 8;
/** Terragrunt units take a whole run, with files on disk. */
const INPUTS_PER_RUN = 80;
const DIALECTS = [TERRAFORM, OPENTOFU];

/** Tries one input for each seed from `firstSeed` on. A seed gives the same input as long as the samples are the same. */
export async function* fuzz(samples: Samples, firstSeed: number, count: number): AsyncGenerator<Trial> {
  const scratch = mkdtempSync(join(tmpdir(), 'tfwalk-fuzz-'));
  const engine = new Engine(scratch);
  const reader = new DeclarationReader(scratch);
  const evaluators = await Promise.all(DIALECTS.map(createEvaluator));
  try {
    for (let seed = firstSeed; seed < firstSeed + count; seed++) {
      const dice = new Dice(seed);
      if (seed % INPUTS_PER_ROOT === 0) {
        const root = mutatedRoot(samples, dice);
        yield await attempt(seed, root, () => engine.check(root, dice.pick(DIALECTS)));
      } else if (seed % INPUTS_PER_ROOT === 1) {
        const declarations = mutatedDeclarations(dice, dice.pick(samples.expressions));
        yield await attempt(seed, declarations, () => reader.check(declarations));
      } else if (seed % INPUTS_PER_RUN === 2) {
        const units = mutatedUnits(dice, dice.pick(samples.expressions));
        yield await attempt(seed, units, () => checkUnits(units, scratch));
      } else {
        const expression = mutatedExpression(samples, dice);
        yield await attempt(seed, expression, () => dice.pick(evaluators)(expression));
      }
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function attempt(
  seed: number,
  input: Trial['input'],
  check: () => Diagnostic[] | Promise<Diagnostic[] | Finding[]>,
): Promise<Trial> {
  try {
    for (const source of typeof input === 'string' ? [`a=${input}\n`] : input.values()) checkFormatter(source);
    const diagnostics = await check();
    const misplaced = diagnostics.find((each) => 'subject' in each && isMisplaced(each));
    const fault = misplaced && `"${misplaced.summary}" points outside its file`;
    return { seed, input, passed: stagePassed(diagnostics), fault };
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
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return 'everything';
  return errors.some(({ code }) => code === 'syntax-error') ? 'nothing' : 'parser';
}
