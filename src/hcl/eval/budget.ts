import { enforceLimit, LimitError, limitExceeded, type Diagnostics, type Range } from '../../diagnostics/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';

// Evaluation is synchronous, and a function such as `templatefile` starts it again from the top. Keeping the count
// here lets the outermost expression answer for all that happens below it.
let spent: number | undefined;
let spentInAll = 0;

const CHARACTERS_PER_STEP = 64;

/** A turn of a loop is one step. */
export function spendSteps(count: number): void {
  if (spent !== undefined) enforceLimit('evaluationSteps', (spent += count));
}

/** Grows with all the work of the process, so that a caller can bound a series of evaluations. */
export function stepsSoFar(): number {
  return spentInAll;
}

/** New text counts too, or a short loop over long strings could fill the memory. */
export function spendOnText(result: Value): Value {
  if (result.kind === 'string') spendSteps(Math.floor(result.value.length / CHARACTERS_PER_STEP));
  return result;
}

/** Only the outermost call reports a limit, so that no `try` on the way takes it for an ordinary error. */
export function withinLimits(subject: Range, diagnostics: Diagnostics, work: () => Value): Value {
  if (spent !== undefined) return work();
  spent = 1;
  try {
    return work();
  } catch (thrown) {
    const overflowed = thrown instanceof RangeError && thrown.message.includes('call stack');
    if (!(thrown instanceof LimitError) && !overflowed) throw thrown;
    diagnostics.push(limitExceeded(thrown instanceof LimitError ? thrown.limit : 'nesting', subject));
    return UNKNOWN;
  } finally {
    spentInAll += spent;
    spent = undefined;
  }
}
