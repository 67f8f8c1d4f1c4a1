import type { ProviderNeed } from '../../config/index.js';
import type { Root } from '../../deployments/index.js';
import type { Diagnostic } from '../../diagnostics/index.js';
import { reportOf, type Examination, type RootReport } from '../../findings/index.js';
import type { Session } from '../../session/index.js';
import {
  dependenciesOf,
  versionChangesBetween,
  survey,
  type Dependency,
  type VersionChange,
  type Surveyed,
} from './dependencies.js';
import { lockedVersionWithdrawn } from './messages.js';

/** One root, checked as it is locked and as it would be after `init -upgrade`. */
export interface Comparison {
  readonly root: Root;
  readonly locked: RootReport;
  readonly newest: RootReport;
  readonly inUse: readonly Dependency[];
  /** In the newest versions that the constraints allow. */
  readonly dependencies: readonly Surveyed[];
  readonly versionChanges: readonly VersionChange[];
}

/** Checks a root again with the session of the newest versions, which reads every version list afresh. */
export async function compareWithNewest(
  locked: Examination,
  session: Session,
  ignored: readonly string[],
): Promise<Comparison> {
  const { root, dialect } = locked;
  const { installer } = session;
  const lockedVersion = ({ address }: ProviderNeed): string | undefined =>
    installer.lockedVersion(address, { rootDirectory: root.directory, dialect });
  const newest = await session.examine(root);
  const dependencies = await Promise.all(dependenciesOf(newest).map((each) => survey(each, newest, installer)));
  const inUse = dependenciesOf(locked, lockedVersion);
  const withdrawn = locked.needs.flatMap((need) => withdrawal(need, lockedVersion(need), dependencies, locked));
  return {
    root,
    locked: reportOf({ ...locked, diagnostics: [...locked.diagnostics, ...withdrawn] }, ignored),
    newest: reportOf(newest, ignored),
    inUse,
    dependencies,
    versionChanges: versionChangesBetween(inUse, dependencies),
  };
}

/** A copy in the cache or in `.terraform` keeps a withdrawn version working here, and nowhere else. */
function withdrawal(
  need: ProviderNeed,
  version: string | undefined,
  dependencies: readonly Surveyed[],
  { providers }: Examination,
): Diagnostic[] {
  const releases = dependencies.find(({ key }) => key === need.address)?.releases ?? [];
  const stillWorks = providers.some(({ address }) => address === need.address);
  const isWithdrawn = version !== undefined && releases.length > 0 && !releases.includes(version);
  return isWithdrawn && stillWorks ? [lockedVersionWithdrawn(need, version)] : [];
}
