import type { Comparison } from '../comparison/index.js';
import type { Dialect, Download, ModuleNode, ProviderNeed } from '../config/index.js';
import type { Root, UnitPlaces } from '../deployments/index.js';
import type { Diagnostic, Range, Unchecked } from '../diagnostics/index.js';
import type { FileSystem } from '../host/index.js';
import type { Provider } from '../providers/index.js';
import type { CheckedDeployment } from './findings.js';
import type { Secrets } from './redaction/censor.js';

export interface ComparedDeployment {
  readonly deployment: string;
  readonly comparison: Comparison;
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
  readonly comparisons?: readonly ComparedDeployment[];
  readonly diagnostics: readonly Diagnostic[];
  readonly unchecked: readonly Unchecked[];
  readonly secrets: Secrets;
}
