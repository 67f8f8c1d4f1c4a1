import { isError } from '../../diagnostics/index.js';
import { referenceOf } from '../../graph/index.js';
import type { Traversal } from '../../hcl/index.js';
import { isContainer, num, type Value } from '../../values/index.js';
import type { WalkDiagnostic } from '../result.js';
import type { Frame } from '../scope/frame.js';

/** Whether a real plan meets a problem: always, only where a block has instances, or as likely as not never. */
export type Certainty = 'proven' | 'if-instances' | 'unfounded';

export interface Evidence {
  /** What the failing part of the expression reads. Undefined when no expression is to blame. */
  readonly involved: readonly { readonly traversal: Traversal; readonly value: Value }[] | undefined;
  /** Whether any part of the expression reads something that is unknown to us. */
  readonly readsUnknownToUs: () => boolean;
}

export function certaintyOf(problem: WalkDiagnostic, { walk, context }: Frame, evidence: Evidence): Certainty {
  if (!isError(problem)) return 'proven';
  // What we do not know often has no type either, where in a real plan it has one that suits its neighbours.
  if (problem.cause === 'no-common-type' && evidence.readsUnknownToUs()) return 'unfounded';
  if (!context.certain) return inUncountedBlock(problem, evidence);
  const readsUncountedInstances = evidence.involved?.some(({ traversal, value }) => {
    const reference = referenceOf(traversal, walk.dialect);
    return reference?.kind === 'resource' && reference.rest.length === 0 && value.kind === 'unknown';
  });
  return readsUncountedInstances ? 'if-instances' : 'proven';
}

/** Nothing is proven of a block that may have no instances. A value that is null or empty is usually how it is switched off. */
function inUncountedBlock({ code, isGuard }: WalkDiagnostic, { involved }: Evidence): Certainty {
  // A provider that blames no written argument misses one, which is a null again.
  if (!involved) return code === 'provider-validation' ? 'unfounded' : 'if-instances';
  const isSwitchedOff = involved.some(({ value }) => isBlank(value)) || (isGuard && involved.length === 0);
  return isSwitchedOff ? 'unfounded' : 'if-instances';
}

function isBlank(value: Value): boolean {
  if (isContainer(value)) return value.size === 0;
  if (value.kind === 'number') return num.sign(value.value) === 0;
  return value.kind === 'null' || (value.kind !== 'unknown' && !value.value);
}
