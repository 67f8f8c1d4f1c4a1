import { TERRAFORM, type Dialect, type ModuleNode, type ProviderNeed } from '../config/index.js';
import { startOf, type Diagnostic, type Range, type Unchecked } from '../diagnostics/index.js';
import type { Provider } from '../providers/index.js';
import { secretsInInputs } from './input-secrets.js';
import { internalError } from './messages.js';
import { modulesOf } from './module-tree.js';
import type { Download, LoadedRoot } from './root-loader.js';
import type { Root } from './roots.js';
import type { Secrets } from './secrets.js';
import { unparsedSecrets } from './unparsed-secrets.js';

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
  readonly secrets: Secrets;
}

const NO_SECRETS: Secrets = { ranges: () => [], texts: [] };

/** The problems of loading a root, together with those of later steps. */
export function examinationOf(loaded: LoadedRoot, later: readonly Problems[], secrets = NO_SECRETS): Examination {
  const { root, start, configuration, downloads } = loaded;
  const steps = [loaded, configuration, ...later];
  const diagnostics = steps.flatMap((step) => step.diagnostics);
  const modules = modulesOf(configuration);
  const ranges = (): Range[] => [
    ...secrets.ranges(),
    ...secretsInInputs(loaded, diagnostics),
    ...unparsedSecrets(modules, diagnostics),
  ];
  return {
    root,
    dialect: configuration.dialect,
    start,
    modules,
    downloads,
    needs: configuration.providerNeeds,
    providers: [],
    diagnostics,
    unchecked: steps.flatMap(({ unchecked }) => unchecked),
    secrets: { ...secrets, ranges },
  };
}

/** Nothing else is shown of a root that met a bug: which of its values are sensitive is not known. */
export function failedExamination(root: Root, failure: unknown): Examination {
  const start = startOf(root.directory);
  const nothing = { modules: [], downloads: [], needs: [], providers: [], unchecked: [], secrets: NO_SECRETS };
  return { root, dialect: TERRAFORM, start, diagnostics: [internalError(failure, start)], ...nothing };
}
