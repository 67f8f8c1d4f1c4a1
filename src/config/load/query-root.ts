import type { Range } from '../../diagnostics/index.js';
import { entriesOf, nameOf } from '../../host/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { isQueryFile, selectFiles } from '../file-names.js';
import type { ModuleNode } from '../model.js';
import type { LoadedModule, ModuleLoader } from './module-loader.js';
import { withRootModule } from './module-nodes.js';

/*
 * `terraform query` reads a root together with the `*.tfquery.hcl` files in its folder, and a plan reads none of those.
 * So such a root is loaded a second time with them, and that copy is only validated.
 */

export interface QueryRoot {
  readonly node: ModuleNode;
  /** With only those problems that lie in the query files. */
  readonly loaded: LoadedModule;
}

/** Undefined for a root that has no query files. */
export function loadQueryRoot(loader: ModuleLoader, root: ModuleNode, dialect: Dialect): QueryRoot | undefined {
  const { directory } = root.module;
  const names = dialect.readsQueryFiles ? selectFiles(entriesOf(loader.files, directory), isQueryFile, dialect) : [];
  const loaded = names.length > 0 ? loader.load(directory, dialect, names) : 'missing';
  if (typeof loaded === 'string') return undefined;
  const isOwn = ({ subject }: { subject: Range }): boolean => isQueryFile(nameOf(subject.file.path));
  const { diagnostics, unchecked } = loaded.problems;
  return {
    node: withRootModule(root, loaded.module),
    loaded: { ...loaded, problems: { diagnostics: diagnostics.filter(isOwn), unchecked: unchecked.filter(isOwn) } },
  };
}
