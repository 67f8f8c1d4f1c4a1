import type { Diagnostics, Range } from '../../diagnostics/index.js';
import { absolutePath, isWithin, relativePath, type FileSystem } from '../../host/index.js';
import { notCopied } from '../messages/modules.js';

/** A folder that Terragrunt copies elsewhere before Terraform runs in it. */
export interface CopiedFolder {
  readonly directory: string;
  /** Where the copy lies. */
  readonly location: string;
  /** False where older releases of Terragrunt make no copy. */
  readonly isCertain: boolean;
}

/** Where a local module is found. A path that leaves the copied folder is resolved from the copy, not from the original. */
export function resolveFromCopy(
  { from, to, range }: { readonly from: string; readonly to: string; readonly range: Range },
  copy: CopiedFolder | undefined,
  files: FileSystem,
  diagnostics: Diagnostics,
): string {
  if (!copy || !isWithin(copy.directory, from) || isWithin(copy.directory, to)) return to;
  const aroundCopy = absolutePath(copy.location, relativePath(copy.directory, to));
  if (files.kindOf(aroundCopy) === 'directory') return aroundCopy;
  if (files.kindOf(to) === 'directory') diagnostics.push(notCopied(copy.isCertain, range));
  return to;
}
