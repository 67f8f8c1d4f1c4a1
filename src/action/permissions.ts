import { notice } from '@actions/core';
import { listOf } from '../diagnostics/index.js';
import { refusedToken, type WorkflowContext } from '../github/index.js';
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
  #isPersonal = false;

  async attempt(feature: Feature, work: () => Promise<void>): Promise<void> {
    await orWarn(`publish ${feature}`, async () => {
      try {
        await work();
      } catch (failure) {
        const token = refusedToken(failure);
        if (token === undefined) throw failure;
        this.#isPersonal = token === 'personal';
        this.#refused.push(feature);
      }
    });
  }

  explainRefusals(context: WorkflowContext): void {
    if (this.#refused.length === 0) return;
    const advice = this.#isPersonal ? adviceOnPersonalToken(this.#refused) : adviceOnJobToken(this.#refused, context);
    notice(`${advice} The job summary lists every finding.`, { title: 'tfwalk' });
  }
}

function permissionsFor(features: readonly Feature[]): string {
  return listOf([...new Set(features.map((feature) => `"${PERMISSIONS[feature]}"`))]);
}

function adviceOnJobToken(refused: readonly Feature[], { pullRequest, isPrivileged }: WorkflowContext): string {
  return pullRequest?.isFromFork && !isPrivileged
    ? `A pull request from a fork gets a read-only token, without the ${permissionsFor(refused)} needed for ${listOf(refused)}.`
    : `Add ${permissionsFor(refused)} to the job's permissions to get ${listOf(refused)}.`;
}

/** What a workflow grants has no bearing on a personal token, and no setting lets one write a check run. */
function adviceOnPersonalToken(refused: readonly Feature[]): string {
  const grantable = refused.filter((feature) => PERMISSIONS[feature] !== 'checks: write');
  const sentences = [
    '"github-token" is a personal token.',
    grantable.length > 0 && `Give that token ${permissionsFor(grantable)} in its settings to get ${listOf(grantable)}.`,
    grantable.length < refused.length &&
      'Only the token of a GitHub App, such as the default one, can write a check run. To keep the personal token for private modules, give it to git instead.',
  ];
  return sentences.filter(Boolean).join(' ');
}
