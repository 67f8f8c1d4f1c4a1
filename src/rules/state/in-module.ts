import { withDoubt } from '../../diagnostics/index.js';
import { describeAddress, instanceStep, type PlannedModule } from '../../plan/index.js';
import type { Violation } from '../rule.js';

/** A violation by a block of one module instance. It is only a warning where a real plan may not have that instance. */
export function inModule({ address, certain }: PlannedModule, block: string, violation: Violation): Violation {
  const instances = [describeAddress([...address, instanceStep(block, undefined)])];
  return { ...(certain ? violation : withDoubt(violation, 'if-instances')), instances };
}
