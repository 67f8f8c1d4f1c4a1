import type { Range } from '../diagnostics/index.js';
import type { RunOutcome } from '../testing/index.js';
import type { TestResult } from './findings.js';
import { locationOf } from './locations.js';
import type { Censor } from './redaction/censor.js';

/** `placeOf` moves what lies in a downloaded module to the block that calls it, as it does for findings. */
export function testResultOf(outcome: RunOutcome, censor: Censor, placeOf: (range: Range) => Range): TestResult {
  const { name, range, status, reason, causes, timing } = outcome;
  return {
    run: name,
    location: locationOf(range),
    status,
    reason: reason && censor.messageOnValues(reason),
    causes: causes.map((cause) => locationOf(placeOf(cause))),
    timing,
  };
}
