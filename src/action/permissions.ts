import { notice } from '@actions/core';
import { listOf } from '../diagnostics/index.js';
import { lacksPermission, type WorkflowContext } from '../github/index.js';
import { orWarn } from './log.js';

/** What the action can write to GitHub, and the permission that each takes. */
const PERMISSIONS = {
  'a check run with every annotation': 'checks: write',
  'one-click suggestions': 'pull-requests: write',
  'the pull request comment': 'pull-requests: write',
  'the drift issue': 'issues: write',
} as const;

type Feature = keyof typeof PERMISSIONS;

/** Tries what the token may not be allowed to do, and says once what was missing. */
export class Permissions {
  readonly #refused: Feature[] = [];

  async attempt(feature: Feature, work: () => Promise<void>): Promise<void> {
    await orWarn(`publish ${feature}`, async () => {
      try {
        await work();
      } catch (failure) {
        if (!lacksPermission(failure)) throw failure;
        this.#refused.push(feature);
      }
    });
  }

  explainRefusals({ pullRequest, isPrivileged }: WorkflowContext): void {
    if (this.#refused.length === 0) return;
    const permissions = listOf([...new Set(this.#refused.map((feature) => `"${PERMISSIONS[feature]}"`))]);
    const features = listOf(this.#refused);
    const advice =
      pullRequest?.isFromFork && !isPrivileged
        ? `A pull request from a fork gets a read-only token, without the ${permissions} needed for ${features}.`
        : `Add ${permissions} to the job's permissions to get ${features}.`;
    notice(`${advice} The job summary lists every finding.`, { title: 'tfwalk' });
  }
}
