import { notice } from '@actions/core';
import { approved } from '../commands/index.js';
import { messageOf, quote } from '../diagnostics/index.js';
import type { ApprovalItem, RunReport } from '../findings/index.js';
import {
  canWrite,
  covers,
  digestOf,
  findLabel,
  headOf,
  RECORD_TITLE,
  recordLine,
  type ApprovalRecord,
} from '../github/index.js';
import type { Settings } from '../options/index.js';
import type { Job } from './job.js';

/** A notice holds about this many keys. More are recorded as one, so that any change to them needs a new approval. */
const MOST_KEYS = 280;

/** Lets a held change pass if the label covers it, and records on the job what was shown or found approved. */
export async function withApproval(job: Job, report: RunReport, settings: Settings): Promise<RunReport> {
  const { client, context, inputs } = job;
  const pullNumber = job.target.pullRequest?.number ?? context.queuedPullNumber;
  if (!report.approval || pullNumber === undefined) return report;
  const label = quote(inputs.approvalLabel);
  let head = context.headSha;
  let refusal: string | undefined;
  try {
    if (client === undefined) throw new Error('The action has no token.');
    if (context.queuedPullNumber !== undefined) head = await headOf(client, pullNumber);
    const keys = keysOf(report.approval.items, head);
    const given = await findLabel(client, pullNumber, inputs.approvalLabel);
    const recent = [head, ...(context.previousHeadSha === undefined ? [] : [context.previousHeadSha])];
    if (given && !(await canWrite(client, given.by))) {
      refusal = `The label ${label} was added by ${given.by}, who has no write access. Someone who has must remove it and add it again.`;
    } else if (given && (await covers(client, { pullNumber, recent }, given, keys))) {
      record(`Approved by ${given.by}.`, { kind: 'approved', labelEvent: given.id, keys });
      return approved(report, given.by, settings);
    } else if (given) {
      refusal = `The label ${label} was added before all of this was shown. To approve it, remove the label and add it again.`;
    }
  } catch (failure) {
    refusal = `The approval could not be looked up: ${messageOf(failure)} The job needs the permissions "pull-requests: read" and "checks: read".`;
  }
  const keys = keysOf(report.approval.items, head);
  record(`The label ${label} approves what this run has shown.`, {
    kind: 'shown',
    at: Math.floor(Date.now() / 1000),
    keys,
  });
  return refusal === undefined ? report : { ...report, notes: [refusal, ...report.notes] };
}

/** What was not predicted can be anything, so its approval is for one commit only. */
function keysOf(items: readonly ApprovalItem[], head: string): string[] {
  const keys = [...new Set(items.map(({ key, isOpenEnded }) => (isOpenEnded ? digestOf([key, head]) : key)))].sort();
  return keys.length > MOST_KEYS ? [digestOf(keys)] : keys;
}

function record(sentence: string, what: ApprovalRecord): void {
  notice(`${sentence}\n${recordLine(what)}`, { title: RECORD_TITLE });
}
