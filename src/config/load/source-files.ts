import { limitExceeded, startOf, type Problems } from '../../diagnostics/index.js';
import { parseFile, type ParsedFile } from '../../hcl/index.js';
import { isRefusal, type FileSystem, type Unreadable } from '../../host/index.js';
import { refusedPath, unreadableFile } from '../messages/modules.js';

type SourceKind = 'file' | 'variables file';

export function readSource(
  files: FileSystem,
  path: string,
  problems: Problems,
  kind?: SourceKind,
): ParsedFile | undefined {
  return parseSource(path, files.read(path), files.isPrivate(path), problems, kind);
}

/** Reports why a file could not be read, or what is wrong with its syntax. */
export function parseSource(
  path: string,
  bytes: Uint8Array | Unreadable,
  isPrivate: boolean,
  { diagnostics, unchecked }: Problems,
  kind: SourceKind = 'file',
): ParsedFile | undefined {
  if (typeof bytes !== 'string') return parseFile(path, bytes, diagnostics, isPrivate);
  if (isRefusal(bytes)) unchecked.push(refusedPath(path.slice(path.lastIndexOf('/') + 1), bytes, startOf(path)));
  else if (bytes === 'too-large') diagnostics.push(limitExceeded('fileSize', startOf(path)));
  else diagnostics.push(unreadableFile(kind, bytes, startOf(path)));
  return undefined;
}
