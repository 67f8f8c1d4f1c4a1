import type { Dialect, Download, ModuleNode, ProviderNeed } from '../config/index.js';
import type { Root } from '../deployments/index.js';
import type { Diagnostic, Range, Unchecked } from '../diagnostics/index.js';
import type { Provider } from '../providers/index.js';
import type { CheckedDeployment } from './findings.js';
import type { Secrets } from './redaction/censor.js';

export interface Problems {
  readonly diagnostics: readonly Diagnostic[];
  readonly unchecked: readonly Unchecked[];
}

/** What the engine found in one root, still tied to source files and with its secrets in it. */
export interface Examination extends Problems {
  readonly root: Root;
  readonly dialect: Dialect;
  /** The place for what concerns the root as a whole. */
  readonly start: Range;
  /** The root module comes first. */
  readonly modules: readonly ModuleNode[];
  readonly downloads: readonly Download[];
  readonly needs: readonly ProviderNeed[];
  readonly providers: readonly Provider[];
  readonly deployments: readonly CheckedDeployment[];
  readonly secrets: Secrets;
}
