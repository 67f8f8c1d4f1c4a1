import { limitExceeded, startOf, type Diagnostics, type Problems, type Range } from '../../diagnostics/index.js';
import { concealmentOf, parseFile, type ParsedFile } from '../../hcl/index.js';
import { isRefusal, nameOf, type FileSystem, type Unreadable } from '../../host/index.js';
import { concealedSource, refusedPath, unreadableFile } from '../messages/modules.js';

type SourceKind = 'file' | 'variables file';

/** A file that is made in memory from text that may not all be known. */
export interface MadeFile extends ParsedFile {
  /** The parts of its text that could not be worked out, and that may declare more. */
  readonly omitted?: readonly Range[] | 'anything';
}

/** Files that may be put together from several places, as in the folder that Terragrunt runs a unit in. */
export interface SourceFiles extends FileSystem {
  /** Where the file at a path really lies, which is where its findings belong. */
  originOf?(path: string): string;
  /** For a file that is made in memory. */
  parserOf?(path: string): ((diagnostics: Diagnostics) => MadeFile) | undefined;
  /** Whether a folder may get configuration files that we know nothing of. */
  lacksFiles?(directory: string): boolean;
  /** The names that a folder's absent files may declare. */
  namesMadeIn?(directory: string): readonly string[] | undefined;
}

export function readSource(
  files: SourceFiles,
  path: string,
  problems: Problems,
  kind?: SourceKind,
): MadeFile | undefined {
  const made = files.parserOf?.(path)?.(problems.diagnostics);
  return made ?? parseSource(files.originOf?.(path) ?? path, files.read(path), files.isPrivate(path), problems, kind);
}

/** Reports why a file could not be read, or what is wrong with its syntax. */
export function parseSource(
  path: string,
  bytes: Uint8Array | Unreadable,
  isPrivate: boolean,
  { diagnostics, unchecked }: Problems,
  kind: SourceKind = 'file',
): ParsedFile | undefined {
  const name = nameOf(path);
  if (typeof bytes !== 'string') {
    const concealment = concealmentOf(bytes);
    if (concealment === undefined) return parseFile(path, bytes, diagnostics, isPrivate);
    unchecked.push(concealedSource(name, concealment, startOf(path)));
  } else if (isRefusal(bytes)) unchecked.push(refusedPath(name, bytes, startOf(path)));
  else if (bytes === 'too-large') diagnostics.push(limitExceeded('fileSize', startOf(path)));
  else diagnostics.push(unreadableFile(kind, bytes, startOf(path)));
  return undefined;
}
