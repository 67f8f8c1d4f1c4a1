import type { RunReport } from '../../findings/index.js';
import { GitError } from '../../host/index.js';
import type { Settings } from '../../options/index.js';
import type { Base, Bases } from './base.js';

/** The bases that the options of a run name, as far as they can be had. Mostly they are one and the same. */
export interface WantedBases extends Pick<RunReport, 'notPredicted'> {
  readonly compared: Base | undefined;
  readonly since: Base | undefined;
  readonly baseline: Base | undefined;
  /** The one that says best which lines are the change's own. */
  readonly ofChange: Base | undefined;
}

/** Without its base a step is left out, and a note says so. */
export async function basesOf(settings: Settings, bases: Bases, notes: string[]): Promise<WantedBases> {
  const find = async (ref: string | undefined): Promise<{ base?: Base; failure?: string }> => {
    try {
      return ref === undefined ? {} : { base: await bases.at(ref) };
    } catch (failure) {
      if (!(failure instanceof GitError)) throw failure;
      return { failure: failure.message };
    }
  };
  const compared = await find(settings.compare);
  const since = await find(settings.changedSince);
  const baseline = await find(settings.baseline);
  const unread = compared.failure && `the base could not be read. ${compared.failure}`;
  const obstacle = settings.compare !== undefined && !settings.planChecks ? 'plan checks are off.' : unread;
  if (obstacle) notes.push(`What the change does was not worked out, since ${obstacle}`);
  if (baseline.failure) {
    notes.push(`Every finding counts as new, since the baseline could not be read. ${baseline.failure}`);
  }
  return {
    compared: obstacle ? undefined : compared.base,
    since: since.base,
    baseline: baseline.base,
    ofChange: compared.base ?? since.base ?? baseline.base,
    notPredicted: obstacle ? [{ reason: obstacle }] : undefined,
  };
}
