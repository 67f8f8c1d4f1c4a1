import { originFinder, placeOfChange, type Comparison } from '../../comparison/index.js';
import { ChangeDisplay } from '../../display/index.js';
import type { DeploymentPrediction } from '../../findings/index.js';
import { prepareStructures } from '../../functions/index.js';
import { causeNames, describeAddress, describeBlock, isDestructive, previousAddressOf } from '../../plan/index.js';
import { dataHeldBy, factsOfType } from '../../providers/index.js';

/** A comparison in words and plain data, which keep none of its plans alive. */
export async function predictionOf(
  deployment: string,
  comparison: Comparison,
  caveats: readonly string[],
): Promise<DeploymentPrediction> {
  if (comparison.changes.length + comparison.outputs.length === 0) {
    return { deployment, changes: [], outputChanges: [], caveats };
  }
  await prepareStructures();
  const display = new ChangeDisplay(comparison);
  const originOf = originFinder(comparison.changes);
  const changes = comparison.changes.flatMap((change) => {
    const { address, type, action, sure, causes, dependsOn } = change;
    if (action === 'none' || action === 'read') return [];
    const previous = previousAddressOf(change);
    const { isReplacedByDesign } = factsOfType(type);
    return {
      deployment,
      address: describeAddress(address),
      block: describeBlock(address),
      action: sure ? action : ('unknown' as const),
      atWorst: sure ? undefined : action,
      previousAddress: previous && describeAddress(previous),
      because: causeNames(causes),
      dependsOn,
      isConsequence: originOf(change) !== undefined,
      attributes: display.attributesOf(change),
      // Nothing is known of what a module that could not be loaded holds.
      loses: isDestructive(change) ? (type === 'module' ? 'whatever it holds' : dataHeldBy(change)) : undefined,
      isRoutine: isDestructive(change) && isReplacedByDesign,
      range: placeOfChange(change, comparison).range,
    };
  });
  const outputChanges = comparison.outputs.flatMap((output) => {
    const { name, action, sure } = output;
    return action === 'none'
      ? []
      : { deployment, name, action: sure ? action : ('unknown' as const), ...display.output(output) };
  });
  return { deployment, changes, outputChanges, caveats };
}
