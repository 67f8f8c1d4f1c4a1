import type { Comparison } from '../../comparison/index.js';
import type { Diagnostic } from '../../diagnostics/index.js';
import type { DeployedSide } from './sides.js';

/** What merging does to one deployment, with the two sides that it was worked out from. */
export interface ComparedDeployment {
  /** Undefined for a deployment that the base lacks. */
  readonly base?: DeployedSide | undefined;
  readonly head: DeployedSide;
  readonly comparison: Comparison;
  readonly diagnostics: readonly Diagnostic[];
  readonly caveats: readonly string[];
}
