import type { ProviderNeed } from '../../config/index.js';
import { error, listOf, quote, startOf, type Diagnostic, type Range, type Unchecked } from '../../diagnostics/index.js';
import { locationOf, type Finding, type RootReport, type UncheckedItem } from '../../findings/index.js';
import type { VersionChange } from './dependencies.js';
import type { ResourceDrift } from './plan-file.js';

const DRIFT = { stage: 'drift' } as const;

export function asDrift(finding: Finding): Finding {
  return { ...finding, ...DRIFT };
}

/** The finding, with the dependencies and versions that bring it. Its fix would break the version in use. */
export function causedBy(finding: Finding, versionChanges: readonly VersionChange[]): Finding {
  const described = versionChanges.map(({ name, from, to }) =>
    from === undefined || to === undefined ? `${name} is fetched afresh` : `${name} moves from ${from} to ${to}`,
  );
  const detail = `${finding.detail}\n\nThis appears when ${listOf(described)}, as the configuration allows.`;
  return asDrift({ ...finding, detail: detail.trimStart(), fix: undefined });
}

export function lockedVersionWithdrawn({ address, range }: ProviderNeed, version: string): Diagnostic {
  const detail = `The lock file selects ${address} ${version}, which is no longer offered, so a fresh "init" would fail. Run "init -upgrade" and commit the lock file.`;
  return error('locked-version-gone', 'Failed to query available provider packages', detail, range, DRIFT);
}

export function resourceDrifted(drift: ResourceDrift, subject: Range): Diagnostic {
  const { address, wasDeleted, changedAttributes } = drift;
  if (wasDeleted) {
    const detail = `${address} no longer exists as the state records it. Apply to create it again, or remove it from the configuration.`;
    return error('resource-drift', 'Object deleted outside of Terraform', detail, subject, DRIFT);
  }
  const detail = `${address} differs from the state in ${listOf(changedAttributes.map(quote))}. Apply to undo that, or change the configuration to match.`;
  return error('resource-drift', 'Object changed outside of Terraform', detail, subject, DRIFT);
}

export function planIsPartial(subject: Range): Unchecked {
  const reason = 'The plan stopped at an error, so it may not have read every object. Mend that, and plan again.';
  return { what: 'infrastructure drift', reason, subject, failed: true };
}

export function newestLeftOut({ directory }: RootReport): UncheckedItem {
  const reason = 'This run is offline, so it cannot look for newer providers and modules.';
  return { what: 'dependency drift', reason, location: locationOf(startOf(directory)), failed: false };
}
