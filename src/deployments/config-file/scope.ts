import { builtInFunction, createFunctions, unknownFunction, type FunctionContext } from '../../functions/index.js';
import { withVariables, type Scope } from '../../hcl/index.js';
import { absolutePath, type FileSystem } from '../../host/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import { unknownName } from './messages.js';

/** The paths that the declarations of one root depend on. */
export interface DeclarationReads {
  /** Files whose content was read. */
  readonly read: Set<string>;
  /** Files that were looked for, and folders that were listed. */
  readonly sought: Set<string>;
}

/** The built-in functions and these names. Paths start at `directory`. */
export function scopeOf(names: ReadonlyMap<string, Value>, directory: string, files: FileSystem): Scope {
  const context: FunctionContext = {
    dialect: 'terraform',
    files,
    baseDirectory: directory,
    homeDirectory: '/~',
    onUnreadable: () => undefined,
  };
  const functionsOnly: Scope = {
    resolve(traversal, diagnostics) {
      diagnostics.push(unknownName(traversal, [...names.keys()]));
      return UNKNOWN;
    },
    findFunction(call, diagnostics) {
      const found = builtInFunction(call.name, context);
      if (!found) diagnostics.push(unknownFunction(call, createFunctions(context).keys()));
      return found;
    },
  };
  return withVariables(functionsOnly, names);
}

/** A pull request can edit the file, so it sees nothing that git ignores: even a pass or a failure could leak that. */
export function publicFiles(files: FileSystem, dependencies?: DeclarationReads): FileSystem {
  return {
    isPrivate: () => false,
    read(path) {
      dependencies?.read.add(path);
      return files.isPrivate(path) ? 'withheld' : files.read(path);
    },
    kindOf(path) {
      dependencies?.sought.add(path);
      return files.isPrivate(path) ? 'withheld' : files.kindOf(path);
    },
    list(directory) {
      dependencies?.sought.add(directory);
      const entries = files.list(directory);
      if (typeof entries === 'string') return entries;
      return entries.filter(({ name }) => !files.isPrivate(absolutePath(directory, name)));
    },
  };
}
