import { isUtf8 } from 'node:buffer';
import { setImmediate } from 'node:timers/promises';
import { isFormattable } from '../../config/index.js';
import { quote, type Diagnostics } from '../../diagnostics/index.js';
import { concealmentOf, formatFile, parseFile } from '../../hcl/index.js';
import {
  absolutePath,
  findTopLevel,
  Host,
  isReadOnly,
  isSystemError,
  nameOf,
  relativePath,
  type FileSystem,
  type Unreadable,
} from '../../host/index.js';
import { UsageError, type Options } from '../../options/index.js';
import { unifiedDiff } from './unified-diff.js';

export interface FmtOptions extends Required<
  Pick<Options, 'paths' | 'recursive' | 'workingDirectory' | 'environment'>
> {
  /** Change no file. */
  readonly check: boolean;
}

/**
 * `name` is relative to the working directory. A file that was formatted already has no outcome, and a private file has
 * no `diff`.
 */
export type FmtOutcome =
  | { readonly kind: 'unformatted'; readonly name: string; readonly diff: () => string | undefined }
  /** It is encrypted or a pointer, which is no mistake. */
  | { readonly kind: 'concealed'; readonly name: string; readonly reason: string }
  | { readonly kind: 'left-alone'; readonly name: string; readonly reason: string };

const UNREADABLE: Readonly<Record<Unreadable, string>> = {
  missing: 'It links to nothing.',
  directory: 'It is a folder that cannot be read.',
  denied: 'It cannot be read.',
  'too-large': 'It is too large.',
  outside: 'It links to a place outside the repository.',
  withheld: 'git does not track it.',
  sparse: 'It lies outside the sparse checkout.',
  submodule: 'It lies in a git submodule that was not fetched.',
};

/** Formats files as `terraform fmt` does, one at a time. It throws a `UsageError` if it cannot start. */
export async function* fmt(options: FmtOptions): AsyncGenerator<FmtOutcome> {
  const { check, recursive, workingDirectory, environment } = options;
  const paths = options.paths.length > 0 ? options.paths : ['.'];
  // The settings of a whole run would load every rule, which takes longer than formatting a file.
  const repositoryDirectory = findTopLevel(workingDirectory) ?? workingDirectory;
  const host = new Host({ environment, repositoryDirectory });
  const targets = paths.map((path) => absolutePath(workingDirectory, path));
  const files = host.filesIn(repositoryDirectory, ...targets);
  for (const [at, target] of targets.entries()) checkTarget(files, target, paths[at] ?? target);
  for (const path of new Set(targets.flatMap((target) => filesAt(files, target, recursive)))) {
    const outcome = formatOne(files, path, relativePath(workingDirectory, path), check ? undefined : host);
    if (outcome) yield outcome;
    // Once a file has been written, Ctrl-C takes effect only when the event loop turns.
    await setImmediate();
  }
}

function checkTarget(files: FileSystem, target: string, written: string): void {
  const kind = files.kindOf(target);
  if (kind === 'directory' || (kind === 'file' && isFormattable(nameOf(target)))) return;
  throw new UsageError(
    kind === 'file'
      ? `${quote(written)} is not a configuration, variable or test file in the native syntax, so it cannot be formatted.`
      : `There is no file or folder ${quote(written)}.`,
  );
}

/** Hidden entries, such as `.terraform`, and links to folders are passed over. A folder that cannot be listed is given itself. */
function filesAt(files: FileSystem, path: string, recursive: boolean): string[] {
  const entries = files.list(path);
  if (typeof entries === 'string') return [path];
  return entries.flatMap(({ name, kind, isLink }) => {
    if (name.startsWith('.')) return [];
    if (kind !== 'directory') return isFormattable(name) ? [absolutePath(path, name)] : [];
    return recursive && !isLink ? filesAt(files, absolutePath(path, name), recursive) : [];
  });
}

/** With no `writer`, the file stays as it is. */
function formatOne(files: FileSystem, path: string, name: string, writer: Host | undefined): FmtOutcome | undefined {
  const leftAlone = (reason: string): FmtOutcome => ({ kind: 'left-alone', name, reason });
  const bytes = files.read(path);
  if (typeof bytes === 'string') return leftAlone(UNREADABLE[bytes]);
  const concealment = concealmentOf(bytes);
  if (concealment !== undefined) return { kind: 'concealed', name, reason: concealment };
  const diagnostics: Diagnostics = [];
  const parsed = parseFile(path, bytes, diagnostics);
  const [mistake] = diagnostics;
  if (mistake) {
    const { file, start } = mistake.subject;
    // Some titles quote the text.
    const title = files.isPrivate(path) ? '' : `: ${mistake.summary}`;
    return leftAlone(`It does not parse${title}, on line ${file.positionAt(start).line}.`);
  }
  const { text, edits } = formatFile(parsed);
  if (edits.length === 0) return undefined;
  const obstacle = writer && save(writer, path, bytes, text);
  if (obstacle !== undefined) return leftAlone(obstacle);
  const diff = (): string | undefined =>
    files.isPrivate(path) ? undefined : unifiedDiff(name, parsed.file.text, edits);
  return { kind: 'unformatted', name, diff };
}

/** Gives the reason if it cannot. */
function save(host: Host, path: string, original: Uint8Array, text: string): string | undefined {
  // The bytes that did not decode would be lost.
  if (!isUtf8(original)) return 'It is not saved as UTF-8.';
  if (isReadOnly(path)) return 'It is read-only.';
  try {
    return host.rewrite(path, original, Buffer.from(text)) === 'changed' ? 'It was changed just now.' : undefined;
  } catch (failure) {
    if (!isSystemError(failure)) throw failure;
    return `It could not be saved: ${failure.message}.`;
  }
}
