import type { Reference, Resource } from '../../config/index.js';
import { referenceOf, referencesIn } from '../../graph/index.js';
import type { Step, Traversal } from '../../hcl/index.js';
import { dependsOnAction, dependsOnAttribute, instancesInCycle, typeNameAsValue } from '../messages/references.js';
import { isTypeName } from '../references/read.js';
import type { Frame } from '../scope/frame.js';

/** Each entry must name a whole object that is declared. */
export function checkDependsOn(frame: Frame, traversals: readonly Traversal[]): void {
  for (const traversal of traversals) {
    const reference = referenceOf(traversal, frame.walk.dialect);
    if (reference?.kind === 'resource' && reference.mode === 'action') {
      frame.report(dependsOnAction(traversal.range));
      continue;
    }
    if (isTypeName(frame, traversal)) frame.report(typeNameAsValue(traversal));
    const extra = reference ? stepsPastObject(reference) : [];
    const [first] = extra;
    if (first) frame.report(dependsOnAttribute({ ...traversal.range, start: first.range.start }));
    frame.checkReferences([traversal]);
  }
}

/** For a block with several instances, which would each wait for all the others. */
export function checkDependsOnItself(frame: Frame, { address, dependsOn }: Resource): void {
  const own = referencesIn(dependsOn, frame.walk.dialect).find(
    (reference) => reference.kind === 'resource' && reference.address === address && reference.rest.length === 0,
  );
  if (own) frame.report(instancesInCycle(address, own.range));
}

function stepsPastObject({ rest, range }: Reference): readonly Step[] {
  return rest.filter((step) => step.range.start >= range.end);
}
