import { recordIn, type ApprovalRecord } from './approval-record.js';
import { PAGE_SIZE, type GitHubClient } from './client.js';

/** The label as it stands on a pull request. */
export interface GivenLabel {
  /** Of the event that added it. */
  readonly id: number;
  readonly by: string;
  /** In seconds. */
  readonly at: number;
}

/** Each costs a few requests. A run that finds an approval records it again, so the search seldom goes far. */
const MOST_COMMITS = 30;
const MOST_JOBS_OF_COMMIT = 300;
const ACTIONS_APP = 'github-actions';

/** The history is asked, and not the event's payload, which is as old as the first attempt of the run. */
export async function findLabel(
  client: GitHubClient,
  pullNumber: number,
  label: string,
): Promise<GivenLabel | undefined> {
  const events = await client.send((octokit, repository) =>
    octokit.paginate(octokit.rest.issues.listEvents, { ...repository, issue_number: pullNumber, per_page: PAGE_SIZE }),
  );
  const last = events.findLast((event) => 'label' in event && event.label.name.toLowerCase() === label.toLowerCase());
  if (last?.event !== 'labeled') return undefined;
  return { id: last.id, by: last.actor.login, at: secondsOf(last.created_at) };
}

/** Someone with triage access can add a label too. */
export async function canWrite(client: GitHubClient, username: string): Promise<boolean> {
  const { data } = await client.send(({ rest }, repository) =>
    rest.repos.getCollaboratorPermissionLevel({ ...repository, username }),
  );
  return data.permission === 'admin' || data.permission === 'write';
}

export async function headOf(client: GitHubClient, pullNumber: number): Promise<string> {
  const { data } = await client.send(({ rest }, repository) =>
    rest.pulls.get({ ...repository, pull_number: pullNumber }),
  );
  return data.head.sha;
}

/**
 * Whether a label covers all of these keys. It covers what the jobs of one commit had shown by then: the commit that was
 * the head when it was added. `recent` are the heads that are known, newest first, which a forced push may have dropped.
 */
export async function covers(
  client: GitHubClient,
  { pullNumber, recent }: { pullNumber: number; recent: readonly string[] },
  label: GivenLabel,
  keys: readonly string[],
): Promise<boolean> {
  const commits = await client.send((octokit, repository) =>
    octokit.paginate(octokit.rest.pulls.listCommits, { ...repository, pull_number: pullNumber, per_page: PAGE_SIZE }),
  );
  const open = new Set(keys);
  for (const ref of [...new Set([...recent, ...commits.map(({ sha }) => sha).reverse()])].slice(0, MOST_COMMITS)) {
    const runs = await client.send((octokit, repository) =>
      octokit.paginate(octokit.rest.checks.listForRef, { ...repository, ref, filter: 'all', per_page: PAGE_SIZE }),
    );
    const jobs = runs.filter(({ app }) => app?.slug === ACTIONS_APP);
    for (const { id } of jobs.filter(({ output }) => output.annotations_count > 0).slice(0, MOST_JOBS_OF_COMMIT)) {
      for (const record of await recordsOf(client, id)) {
        const counts = record.kind === 'shown' ? record.at < label.at : record.labelEvent === label.id;
        for (const key of counts ? record.keys : []) open.delete(key);
      }
      if (open.size === 0) return true;
    }
    if (jobs.some(({ started_at: start }) => start !== null && secondsOf(start) <= label.at)) break;
  }
  return false;
}

async function recordsOf(client: GitHubClient, id: number): Promise<ApprovalRecord[]> {
  const annotations = await client.send((octokit, repository) =>
    octokit.paginate(octokit.rest.checks.listAnnotations, { ...repository, check_run_id: id, per_page: PAGE_SIZE }),
  );
  return annotations.flatMap((annotation) => recordIn(annotation) ?? []);
}

function secondsOf(time: string): number {
  return Math.floor(Date.parse(time) / 1000);
}
