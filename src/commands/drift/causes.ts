import { codeIs, isError } from '../../diagnostics/index.js';
import { isIncomplete, leavesRunIncomplete, type Finding, type RootReport } from '../../findings/index.js';
import type { Run } from '../../options/index.js';
import { withSession } from '../../session/index.js';
import { hasFinding, newFindings } from './compare.js';
import type { UpgradeTrial } from './comparison.js';
import { earlierReleases, type Surveyed, type VersionChange } from './dependencies.js';
import { asDrift, causedBy } from './messages.js';

/** Finds out which dependency brings each finding, by checking the root with one version changed at a time. */
export class CauseFinder {
  readonly #comparison: UpgradeTrial;
  readonly #run: Run;
  readonly #trials = new Map<string, RootReport>();

  constructor(comparison: UpgradeTrial, run: Run) {
    this.#comparison = comparison;
    this.#run = run;
  }

  /** All that the locked versions find, and what only the newest do. Each that is drift is marked so. */
  async findings(): Promise<Finding[]> {
    const { locked, newest } = this.#comparison;
    const findings: Finding[] = [];
    for (const finding of locked.findings) findings.push(await this.#explainPresent(finding));
    for (const finding of newFindings(locked, newest)) findings.push(await this.#explainNew(finding));
    return findings;
  }

  async #explainNew(finding: Finding): Promise<Finding> {
    const { versionChanges } = this.#comparison;
    if (versionChanges.length <= 1) return versionChanges.length === 0 ? finding : causedBy(finding, versionChanges);
    for (const change of versionChanges) {
      if (change.to !== undefined && hasFinding(await this.#trial(change.address, change.to), finding)) {
        return causedBy(finding, [change]);
      }
    }
    const untried = versionChanges.filter(({ to }) => to === undefined);
    return causedBy(finding, untried.length > 0 ? untried : versionChanges);
  }

  /** No file locks a module's version, so a release can break a root before any run has seen the one before it. */
  async #explainPresent(finding: Finding): Promise<Finding> {
    // The lock file has not changed, but what it has to fit has.
    if (codeIs(finding.code, 'aboutLockFile')) return asDrift(finding);
    const { dependencies, newest } = this.#comparison;
    if (!isError(finding) || leavesRunIncomplete(finding) || !hasFinding(newest, finding)) return finding;
    for (const dependency of dependencies) {
      const change = await this.#releaseThatBrings(finding, dependency);
      if (change) return causedBy(finding, [change]);
    }
    return finding;
  }

  /** Bisects the releases that the constraint allows. One that cannot be had proves nothing, and counts as broken. */
  async #releaseThatBrings(finding: Finding, dependency: Surveyed): Promise<VersionChange | undefined> {
    const { address, name, version } = dependency;
    const releases = earlierReleases(dependency);
    const isSound = async (at: number): Promise<boolean> => {
      const release = releases[at];
      const report = release === undefined ? undefined : await this.#trial(address, release);
      return report !== undefined && !isIncomplete(report) && !hasFinding(report, finding);
    };
    if (!(await isSound(0))) return undefined;
    let [sound, broken] = [0, releases.length];
    while (broken - sound > 1) {
      const middle = (sound + broken) >> 1;
      if (await isSound(middle)) sound = middle;
      else broken = middle;
    }
    return { address, name, from: releases[sound], to: releases[broken] ?? version };
  }

  async #trial(address: string, version: string): Promise<RootReport> {
    const key = `${address} ${version}`;
    const resolution = { fresh: false, versions: 'locked', overrides: new Map([[address, version]]) } as const;
    const { root, locked } = this.#comparison;
    const known = this.#trials.get(key);
    const [report = locked] = known
      ? [known]
      : await withSession(this.#run, (session) => session.checkAll([root]), resolution);
    this.#trials.set(key, report);
    return report;
  }
}
