import { placeOfChange } from '../comparison/index.js';
import type { Range } from '../diagnostics/index.js';
import { causeNames, describeAddress, previousAddressOf } from '../plan/index.js';
import type { ComparedDeployment } from './examination.js';
import type { Change, Location } from './findings.js';
import type { Censor } from './redaction/censor.js';

/** A deployment's changes as plain data that is safe to show. */
export function changesOf(
  { deployment, comparison }: ComparedDeployment,
  censor: Censor,
  locate: (range: Range) => Location,
): Change[] {
  return comparison.changes.flatMap((change) => {
    const { address, action, sure, causes } = change;
    if (action === 'none' || action === 'read') return [];
    const previous = previousAddressOf(change);
    return {
      deployment,
      address: censor.addresses(describeAddress(address)),
      action: sure ? action : 'unknown',
      atWorst: sure ? undefined : action,
      previousAddress: previous && censor.addresses(describeAddress(previous)),
      because: causeNames(causes),
      location: locate(placeOfChange(change, comparison).range),
    };
  });
}
