import { codeIs, isError, withDoubt, type Diagnostic } from '../../diagnostics/index.js';
import type { WrittenConstraint } from '../model.js';
import { compareVersions, parseVersion, versionText } from '../versions.js';
import type { Dialect } from './dialect.js';
import { oldestAllowed } from './release-in-use.js';

/** The pinned release, or else the lowest that the constraints allow, if it is a minor release after the last that we know. */
export function newerRelease(
  pinned: string | undefined,
  constraints: readonly WrittenConstraint[],
  { product, knownRelease }: Dialect,
): string | undefined {
  const version = parseVersion(pinned ?? '') ?? oldestAllowed(constraints);
  const isNewer =
    version && compareVersions({ numbers: version.numbers.slice(0, 2), prerelease: '' }, knownRelease) > 0;
  return isNewer ? `${product} ${versionText(version)}` : undefined;
}

/** What the language that we know refuses, a newer release may accept. Not for what a provider or a module refuses. */
export function excuseForNewerTool(diagnostic: Diagnostic, newerTool: string | undefined): Diagnostic {
  if (newerTool === undefined || !isError(diagnostic) || !codeIs(diagnostic.code, 'mayBeNewFeature')) return diagnostic;
  return withDoubt({ ...diagnostic, fix: undefined }, 'newer-tool', newerTool);
}
