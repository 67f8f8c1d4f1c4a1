import { SourceFile, type Diagnostics, type Range, type Unchecked } from '../diagnostics/index.js';
import type { FileSystem } from '../functions/index.js';
import { parseFile, type Body } from '../hcl/index.js';
import { outsideRepository, unreadableFile } from './messages/modules.js';

export interface Problems {
  readonly diagnostics: Diagnostics;
  readonly unchecked: Unchecked[];
}

export interface ParsedFile {
  readonly file: SourceFile;
  readonly body: Body;
  readonly hasSyntaxErrors: boolean;
}

export function noProblems(): Problems {
  return { diagnostics: [], unchecked: [] };
}

export function addProblems(problems: Problems, more: Problems): void {
  for (const diagnostic of more.diagnostics) problems.diagnostics.push(diagnostic);
  for (const unchecked of more.unchecked) problems.unchecked.push(unchecked);
}

/** The place of a problem with a file or directory as a whole. */
export function startOf(path: string): Range {
  return { file: new SourceFile(path, ''), start: 0, end: 0 };
}

export function readSource(
  files: FileSystem,
  path: string,
  { diagnostics, unchecked }: Problems,
): ParsedFile | undefined {
  const bytes = files.read(path);
  if (typeof bytes !== 'string') {
    const before = diagnostics.length;
    return { ...parseFile(path, bytes, diagnostics), hasSyntaxErrors: diagnostics.length > before };
  }
  if (bytes === 'outside') unchecked.push(outsideRepository(path.slice(path.lastIndexOf('/') + 1), startOf(path)));
  else diagnostics.push(unreadableFile(bytes, startOf(path)));
  return undefined;
}
