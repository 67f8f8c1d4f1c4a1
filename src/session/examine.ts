import { TERRAFORM, modulesOf } from '../config/index.js';
import type { Root } from '../deployments/index.js';
import { startOf, type Range } from '../diagnostics/index.js';
import { secretsInInputs, unparsedSecrets, type Examination, type Problems, type Secrets } from '../findings/index.js';
import { internalError } from './messages.js';
import type { LoadedRoot } from './root-loader.js';

const NO_SECRETS: Secrets = { ranges: () => [], texts: [] };

/** The problems of loading a root, together with those of later steps. */
export function examinationOf(loaded: LoadedRoot, later: readonly Problems[], secrets = NO_SECRETS): Examination {
  const { root, start, configuration, downloads } = loaded;
  const steps = [loaded, configuration, ...later];
  const diagnostics = steps.flatMap((step) => step.diagnostics);
  const modules = modulesOf(configuration);
  const ranges = (): Range[] => [
    ...secrets.ranges(),
    ...secretsInInputs({ ...loaded, module: configuration.root.module }, diagnostics),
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
