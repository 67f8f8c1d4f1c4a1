import type { RootReport, RunReport } from '../findings/index.js';
import { withSession } from '../session/index.js';
import type { Base } from './base/base.js';
import { pairWithBase } from './base/former-roots.js';
import { checkAndFix } from './fix.js';
import { checkFolders } from './folders/called-modules.js';
import type { Selection } from './selection.js';

export interface Checked extends Pick<RunReport, 'noLongerManaged'> {
  readonly reports: RootReport[];
}

/** Checks the selected roots, and says what the change does to them if there is a base to compare with. */
export async function checkSelection(selection: Selection, base: Base | undefined, notes: string[]): Promise<Checked> {
  const { settings, host } = selection.discovery;
  const paired = base && (await pairWithBase(base, selection));
  const { roots } = paired ?? selection;
  const run = { settings: settings.fix ? { ...settings, jobs: 1 } : settings, host, baseHost: base?.host };
  const reports = await withSession(run, (session) => {
    const check = (): Promise<RootReport[]> => checkFolders(session, roots, run);
    return settings.fix ? checkAndFix(check, run, notes) : check();
  });
  return { reports, noLongerManaged: paired?.noLongerManaged };
}
