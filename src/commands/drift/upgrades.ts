import { newestAllowed, parseVersion } from '../../config/index.js';
import { groupBy } from '../../diagnostics/index.js';
import type { RootReport, UpgradePreview } from '../../findings/index.js';
import type { Run } from '../../options/index.js';
import { withSession } from '../../session/index.js';
import { newFindings } from './compare.js';
import type { UpgradeTrial } from './comparison.js';
import { asDrift } from './messages.js';

interface Upgrade extends Pick<UpgradePreview, 'dependency' | 'from' | 'to'> {
  readonly comparison: UpgradeTrial;
  readonly address: string;
}

/** Tries each newer major version on the roots that could take it. One session serves all the roots that try the same. */
export async function previewUpgrades(
  comparisons: readonly UpgradeTrial[],
  run: Run,
): Promise<Map<UpgradeTrial, UpgradePreview[]>> {
  const previews = new Map(comparisons.map((comparison): [UpgradeTrial, UpgradePreview[]] => [comparison, []]));
  for (const upgrades of groupBy(comparisons.flatMap(upgradesOf), ({ address, to }) => `${address} ${to}`).values()) {
    const overrides = new Map(upgrades.map(({ address, to }) => [address, to]));
    await withSession(
      run,
      async (session) => {
        run.settings.onProgress?.(`Trying ${upgrades[0]?.dependency ?? ''} ${upgrades[0]?.to ?? ''}`);
        const reports = await session.checkAll(upgrades.map(({ comparison }) => comparison.root));
        for (const [at, upgrade] of upgrades.entries()) {
          const report = reports[at];
          if (report) previews.get(upgrade.comparison)?.push(previewOf(upgrade, report));
        }
      },
      { fresh: true, versions: 'newest', overrides },
    );
  }
  return previews;
}

function upgradesOf(comparison: UpgradeTrial): Upgrade[] {
  const upgrades = new Map<string, Upgrade>();
  for (const { key, address, name, version, releases, isDirect } of comparison.dependencies) {
    const to = newestAllowed(releases, []);
    if (!isDirect || version === undefined || to === undefined || majorOf(to) <= majorOf(version)) continue;
    const from = comparison.inUse.find((dependency) => dependency.key === key)?.version ?? version;
    upgrades.set(address, { comparison, address, dependency: name, from, to });
  }
  return [...upgrades.values()];
}

function majorOf(version: string): number {
  return parseVersion(version)?.numbers[0] ?? 0;
}

function previewOf({ comparison, dependency, from, to }: Upgrade, report: RootReport): UpgradePreview {
  const findings = newFindings(comparison.newest, report).map((finding) => asDrift({ ...finding, fix: undefined }));
  const notChecked = report.unchecked.find(({ failed }) => failed)?.reason;
  return { dependency, from, to, findings, notChecked };
}
