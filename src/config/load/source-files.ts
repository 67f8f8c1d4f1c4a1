import { limitExceeded, startOf, type Diagnostics, type Unchecked } from '../../diagnostics/index.js';
import { parseFile, type ParsedFile } from '../../hcl/index.js';
import type { FileSystem } from '../../host/index.js';
import { outsideRepository, unreadableFile } from '../messages/modules.js';

export interface Problems {
  readonly diagnostics: Diagnostics;
  readonly unchecked: Unchecked[];
}

export function noProblems(): Problems {
  return { diagnostics: [], unchecked: [] };
}

export function addProblems(problems: Problems, more: Problems): void {
  for (const diagnostic of more.diagnostics) problems.diagnostics.push(diagnostic);
  for (const unchecked of more.unchecked) problems.unchecked.push(unchecked);
}

export function readSource(
  files: FileSystem,
  path: string,
  { diagnostics, unchecked }: Problems,
  kind: 'file' | 'variables file' = 'file',
): ParsedFile | undefined {
  const bytes = files.read(path);
  if (typeof bytes !== 'string') return parseFile(path, bytes, diagnostics);
  if (bytes === 'outside') unchecked.push(outsideRepository(path.slice(path.lastIndexOf('/') + 1), startOf(path)));
  else if (bytes === 'too-large') diagnostics.push(limitExceeded('fileSize', startOf(path)));
  else diagnostics.push(unreadableFile(kind, bytes, startOf(path)));
  return undefined;
}
