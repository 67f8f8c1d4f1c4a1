import type { Dialect, Download, ModuleNode, ProviderNeed } from '../config/index.js';
import type { Root, UnitPlaces } from '../deployments/index.js';
import type { Diagnostic, Range, Unchecked } from '../diagnostics/index.js';
import type { FileSystem } from '../host/index.js';
import type { Provider } from '../providers/index.js';
import type { RunOutcome } from '../testing/index.js';
import type { Change, CheckedDeployment, OutputChange } from './findings.js';
import type { Secrets } from './redaction/censor.js';

/** What a change does to one deployment. The range of a deleted block is in the base's version of its file. */
export interface DeploymentPrediction {
  readonly deployment: string;
  readonly changes: readonly (Omit<Change, 'location'> & { readonly range: Range })[];
  readonly outputChanges: readonly OutputChange[];
  readonly caveats: readonly string[];
}

/** What the engine found in one root, still tied to source files and with its secrets in it. */
export interface Examination {
  readonly root: Root;
  /** What the root was read from. */
  readonly files: FileSystem;
  /** For a Terragrunt unit, where what is found in its generated and downloaded files belongs. */
  readonly places?: UnitPlaces | undefined;
  readonly dialect: Dialect;
  /** The place for what concerns the root as a whole. */
  readonly start: Range;
  /** The root module comes first. */
  readonly modules: readonly ModuleNode[];
  /** The folders of the local modules that a plan had an instance of. */
  readonly plannedModules?: readonly string[];
  readonly downloads: readonly Download[];
  readonly needs: readonly ProviderNeed[];
  readonly providers: readonly Provider[];
  readonly deployments: readonly CheckedDeployment[];
  readonly predictions?: readonly DeploymentPrediction[];
  readonly tests?: readonly RunOutcome[];
  /** How many runs of its test files could be decided, if they were run. */
  readonly runnableTests?: number;
  readonly diagnostics: readonly Diagnostic[];
  readonly unchecked: readonly Unchecked[];
  readonly secrets: Secrets;
}
