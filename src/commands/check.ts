import type { RootReport, RunReport } from '../findings/index.js';
import { withSession, type ComparedRoot } from '../session/index.js';
import type { Base } from './base/base.js';
import { pairWithBase } from './base/former-roots.js';
import { checkAndFix } from './fix.js';
import { checkFolders } from './folders/called-modules.js';
import type { RootPlanText } from './plan-files.js';
import type { RootSelection } from './selection.js';

export interface Checked extends Pick<RunReport, 'noLongerManaged'> {
  readonly reports: RootReport[];
  readonly plans: RootPlanText[];
}

/** Checks the selected roots, and says what the change does to them if there is a base to compare with. */
export async function checkSelection(
  selection: RootSelection,
  base: Base | undefined,
  notes: string[],
  wantsPlans = false,
): Promise<Checked> {
  const { settings, host } = selection.discovery;
  const paired = base && (await pairWithBase(base, selection));
  // The callers of a module have its instances in their plans.
  const roots = (paired ?? selection).roots.map((root) =>
    wantsPlans && !root.checkedThrough ? { ...root, wantsPlans } : root,
  );
  const run = { settings: settings.fix ? { ...settings, jobs: 1 } : settings, host, baseHost: base?.host };
  const plans = new Map<string, RootPlanText[]>();
  const reports = await withSession(run, (session) => {
    const checkAll = async (some: readonly ComparedRoot[]): Promise<RootReport[]> => {
      const results = await session.resultsOf(some);
      for (const [{ directory }, result] of results) {
        plans.set(directory, result.plans?.map((plan) => ({ ...plan, directory })) ?? []);
      }
      return results.map(([, { report }]) => report);
    };
    const check = (): Promise<RootReport[]> => checkFolders({ checkAll }, roots, run);
    return settings.fix ? checkAndFix(check, run, notes) : check();
  });
  return { reports, plans: [...plans.values()].flat(), noLongerManaged: paired?.noLongerManaged };
}
