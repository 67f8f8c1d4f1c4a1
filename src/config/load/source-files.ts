import { limitExceeded, startOf, type Problems } from '../../diagnostics/index.js';
import { parseFile, type ParsedFile } from '../../hcl/index.js';
import { isRefusal, type FileSystem } from '../../host/index.js';
import { refusedPath, unreadableFile } from '../messages/modules.js';

export function readSource(
  files: FileSystem,
  path: string,
  { diagnostics, unchecked }: Problems,
  kind: 'file' | 'variables file' = 'file',
): ParsedFile | undefined {
  const bytes = files.read(path);
  if (typeof bytes !== 'string') return parseFile(path, bytes, diagnostics);
  if (isRefusal(bytes)) unchecked.push(refusedPath(path.slice(path.lastIndexOf('/') + 1), bytes, startOf(path)));
  else if (bytes === 'too-large') diagnostics.push(limitExceeded('fileSize', startOf(path)));
  else diagnostics.push(unreadableFile(kind, bytes, startOf(path)));
  return undefined;
}
