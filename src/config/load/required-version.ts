import type { Diagnostics } from '../../diagnostics/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { excludedVersion, prereleaseConstraint, unsatisfiableVersion } from '../messages/settings.js';
import type { WrittenConstraint } from '../model.js';
import {
  allowsVersion,
  areSatisfiable,
  namesPrerelease,
  parseConstraints,
  parseVersion,
  type PinnedVersion,
  type VersionConstraint,
} from '../versions.js';

/** Holds the constraints against `version`. With none, some version has to meet them all. */
export function checkRequiredVersions(
  constraints: readonly WrittenConstraint[],
  version: PinnedVersion | undefined,
  dialect: Dialect,
  diagnostics: Diagnostics,
): void {
  const inUse = version && parseVersion(version.text);
  // By text, since many modules repeat the same constraint.
  const accepted = new Map<string, { written: WrittenConstraint; parts: VersionConstraint[] }>();
  for (const written of constraints) {
    if (accepted.has(written.text)) continue;
    const parts = parseConstraints(written.text, 'required_version') ?? [];
    const earlier = [...accepted.values()];
    if (namesPrerelease(parts)) {
      diagnostics.push(prereleaseConstraint(written.range));
    } else if (version !== undefined && inUse) {
      if (!allowsVersion(parts, inUse)) diagnostics.push(excludedVersion(written, version, dialect));
    } else if (areSatisfiable([...earlier.flatMap((other) => other.parts), ...parts])) {
      accepted.set(written.text, { written, parts });
    } else {
      const rival = areSatisfiable(parts)
        ? earlier.find((other) => !areSatisfiable([...other.parts, ...parts]))
        : undefined;
      diagnostics.push(unsatisfiableVersion(written, rival?.written, dialect));
    }
  }
}
