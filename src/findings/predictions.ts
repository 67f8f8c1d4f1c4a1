import type { Range } from '../diagnostics/index.js';
import type { ValueEdit } from '../display/index.js';
import type { DeploymentPrediction } from './examination.js';
import type { Location, RootReport } from './findings.js';
import type { Censor } from './redaction/censor.js';

/** The values have been concealed already. What is blanked here are the private keys of addresses. */
export function predictedParts(
  predictions: readonly DeploymentPrediction[],
  censor: Censor,
  locate: (range: Range) => Location,
): Pick<RootReport, 'changes' | 'outputChanges' | 'caveats'> {
  const blanked = (text: string): string => censor.addresses(text);
  const censored = <Edit extends ValueEdit>(edit: Edit): Edit => ({
    ...edit,
    path: blanked(edit.path),
    before: blanked(edit.before),
    after: blanked(edit.after),
    condition: edit.condition && blanked(edit.condition),
    lines: edit.lines?.map(blanked),
  });
  return {
    changes: predictions.flatMap(({ changes }) =>
      changes.map(({ range, address, previousAddress, attributes, ...change }) => ({
        ...change,
        address: blanked(address),
        previousAddress: previousAddress && blanked(previousAddress),
        attributes: attributes.map(censored),
        location: locate(range),
      })),
    ),
    outputChanges: predictions.flatMap(({ outputChanges }) =>
      outputChanges.map((change) => ({
        ...change,
        before: blanked(change.before),
        after: blanked(change.after),
        edits: change.edits.map(censored),
      })),
    ),
    caveats: predictions.flatMap(({ deployment, caveats }) => caveats.map((text) => ({ deployment, text }))),
  };
}
