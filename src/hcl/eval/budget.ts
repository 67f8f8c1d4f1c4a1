import { enforceLimit, LimitError, limitExceeded, type Diagnostics, type Range } from '../../diagnostics/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';

// Evaluation is synchronous, and a function such as `templatefile` starts it again from the top. Keeping the count
// here lets the outermost expression answer for all that happens below it.
let spent: number | undefined;

/** Counts one turn of a loop. */
export function spendStep(): void {
  if (spent !== undefined) enforceLimit('evaluationSteps', ++spent);
}

/** Only the outermost call reports a limit, so that no `try` on the way takes it for an ordinary error. */
export function withinLimits(subject: Range, diagnostics: Diagnostics, work: () => Value): Value {
  if (spent !== undefined) return work();
  spent = 0;
  try {
    return work();
  } catch (thrown) {
    const overflowed = thrown instanceof RangeError && thrown.message.includes('call stack');
    if (!(thrown instanceof LimitError) && !overflowed) throw thrown;
    diagnostics.push(limitExceeded(thrown instanceof LimitError ? thrown.limit : 'nesting', subject));
    return UNKNOWN;
  } finally {
    spent = undefined;
  }
}
