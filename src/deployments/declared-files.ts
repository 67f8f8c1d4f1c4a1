import type { Problems, Range } from '../diagnostics/index.js';
import { absolutePath, isRefusal, parentOf, relativePath } from '../host/index.js';
import { missingVariableFile, variableFileUnread } from './messages.js';
import type { Deployment } from './model.js';
import type { Repository } from './scan/repository.js';

/** A string in .tfwalk.hcl or atlantis.yaml, with where it is written. */
export interface WrittenText {
  readonly text: string;
  readonly range: Range;
}

/**
 * Finds the variable files that a declaration names, relative to the root, or gives undefined when one is missing.
 * A pull request can edit the declaration, so it gets no file that the repository does not hold.
 */
export function declaredFiles(
  written: readonly WrittenText[],
  directory: string,
  repository: Repository,
  problems: Problems,
): Pick<Deployment, 'varFiles' | 'isPartial'> | undefined {
  const { files } = repository;
  const varFiles: string[] = [];
  const before = problems.diagnostics.length;
  for (const { text, range } of written) {
    const path = absolutePath(directory, text);
    const kind = files.kindOf(path);
    if (isRefusal(kind) || files.isPrivate(path) || (kind === 'missing' && repository.wouldIgnore(path))) {
      problems.unchecked.push(variableFileUnread(text, range));
    } else if (kind === 'file') varFiles.push(path);
    else {
      const neighbours = repository.filesOf(parentOf(path), () => true).map((each) => relativePath(directory, each));
      const root = relativePath(repository.directory, directory);
      problems.diagnostics.push(missingVariableFile({ written: text, path, root }, neighbours, range));
    }
  }
  return problems.diagnostics.length > before ? undefined : { varFiles, isPartial: varFiles.length < written.length };
}
