import {
  describeLimit,
  didYouMean,
  error,
  quote,
  startOf,
  type Diagnostic,
  type Range,
  type Unchecked,
} from '../diagnostics/index.js';

export function missingVariableFile(
  { written, path, root }: { written: string; path: string; root: string },
  neighbours: Iterable<string>,
  subject: Range,
): Diagnostic {
  const detail = `There is no file ${quote(written)}. The path starts at the root's folder, ${quote(root)}.${didYouMean(written, neighbours)}`;
  return error('missing-variable-file', 'Failed to read variables file', detail, subject, { absentPath: path });
}

export function variableFileUnread(written: string, subject: Range): Unchecked {
  const reason =
    'git ignores it, or it lies outside the repository, so a declaration may not read it. The variables that no other file sets are unknown.';
  return { what: written, reason, subject, failed: false };
}

export function missingRoot(path: string, folders: Iterable<string>, subject: Range): Diagnostic {
  const detail = `No folder with configuration matches ${quote(path)}. The path starts at the top of the repository.${didYouMean(path, folders)}`;
  return error('missing-root', 'No such root', detail, subject);
}

export function unreadableFolder(what: string, path: string): Unchecked {
  const reason = 'The folder cannot be read, so any root in it was not found. Check its permissions, or exclude it.';
  return { what, reason, subject: startOf(path), failed: true };
}

export function tooManyDeployments(root: string, directory: string): Unchecked {
  const reason = `It has ${describeLimit('deployments')}, which is the most that tfwalk takes. The rest were left out.`;
  return { what: `Some deployments of ${root}`, reason, subject: startOf(directory), failed: true };
}
