import type { Move } from '../../config/index.js';
import { addressOfTarget, hasAddress, type PlannedModule } from '../../plan/index.js';

/** With no key at either end, a whole block moves with its instances. */
export function movesWholeBlock({ from, to }: Move): boolean {
  return [from, to].every(({ modules, resource }) => !(resource ?? modules.at(-1))?.key);
}

/** Looked up from the block's own module, which may stand for an unknown number of instances. */
export function sourceStillExists(module: PlannedModule, move: Move): boolean {
  return hasAddress(module, addressOfTarget(move.from), movesWholeBlock(move) ? 'block' : 'instance') === true;
}
