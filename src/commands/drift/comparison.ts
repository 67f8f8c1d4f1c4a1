import { OPENTOFU, TERRAFORM } from '../../config/index.js';
import type { Root } from '../../deployments/index.js';
import { reportOf, type Examination, type RootReport } from '../../findings/index.js';
import type { Installer } from '../../install/index.js';
import type { RootResult } from '../../session/index.js';
import {
  dependenciesOf,
  survey,
  versionChangesBetween,
  type UsedDependency,
  type Surveyed,
  type VersionChange,
} from './dependencies.js';
import { lockedVersionWithdrawn } from './messages.js';

/** One root, checked as it is locked and as it would be after `init -upgrade`. */
export interface UpgradeTrial {
  readonly root: Root;
  readonly locked: RootReport;
  readonly newest: RootReport;
  readonly inUse: readonly UsedDependency[];
  /** In the newest versions that the constraints allow. */
  readonly dependencies: readonly Surveyed[];
  readonly versionChanges: readonly VersionChange[];
}

/** What is known of a root at its locked versions, with the means to look at its code once more. */
export interface LockedRoot extends RootResult {
  readonly root: Root;
  examine(): Promise<Examination>;
}

/** `installer` is that of the newest versions, which reads every version list afresh. */
export async function compareWithNewest(
  locked: LockedRoot,
  newest: RootResult,
  installer: Installer,
  ignored: readonly string[],
): Promise<UpgradeTrial> {
  const { root, report } = locked;
  const context = { rootDirectory: root.directory, dialect: report.dialect === 'terraform' ? TERRAFORM : OPENTOFU };
  const lockedVersion = (address: string): string | undefined => installer.lockedVersion(address, context);
  const dependencies = await Promise.all(dependenciesOf(newest).map((each) => survey(each, context, installer)));
  const inUse = dependenciesOf(locked, lockedVersion);
  // A copy in the cache or in `.terraform` keeps a withdrawn version working here, and nowhere else.
  const withdrawn = new Map(
    report.providers.flatMap(({ address }) => {
      const version = lockedVersion(address);
      const releases = dependencies.find(({ key }) => key === address)?.releases ?? [];
      return version !== undefined && releases.length > 0 && !releases.includes(version) ? [[address, version]] : [];
    }),
  );
  return {
    root,
    locked: withdrawn.size === 0 ? report : reportOf(withWithdrawals(await locked.examine(), withdrawn), ignored),
    newest: newest.report,
    inUse,
    dependencies,
    versionChanges: versionChangesBetween(inUse, dependencies),
  };
}

function withWithdrawals(examination: Examination, versions: ReadonlyMap<string, string>): Examination {
  const withdrawals = examination.needs.flatMap((need) => {
    const version = versions.get(need.address);
    return version === undefined ? [] : lockedVersionWithdrawn(need, version);
  });
  return { ...examination, diagnostics: [...examination.diagnostics, ...withdrawals] };
}
