import { describeAddress, instanceStep, type PlannedModule } from '../../plan/index.js';
import type { Violation } from '../rule.js';

const ONLY_IF_IT_EXISTS = ' A plan fails on it only if there are instances here, which the files do not tell.';

/** A violation by a block of one module instance. It is only a warning where a real plan may not have that instance. */
export function inModule({ address, certain }: PlannedModule, block: string, violation: Violation): Violation {
  const instances = [describeAddress([...address, instanceStep(block, undefined)])];
  if (certain) return { ...violation, instances };
  return { ...violation, instances, severity: 'warning', detail: violation.detail + ONLY_IF_IT_EXISTS };
}
