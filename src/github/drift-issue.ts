import { randomUUID } from 'node:crypto';
import { isError } from '../diagnostics/index.js';
import { isIncomplete, leavesRunIncomplete, type Finding, type RunReport } from '../findings/index.js';
import { distinctFindings, verdictOf } from '../report/index.js';
import { PAGE_SIZE, type GitHubClient } from './client.js';
import { addComment } from './comment.js';
import { digestOf, marked, ownPosts, stateOf, type Marker } from './markers.js';

interface DriftRun {
  /** Each check name, with its shard, has an issue of its own. */
  readonly checkName: string;
  readonly report: RunReport;
  readonly markdown: string;
  readonly runUrl: string;
  /** An offline run passes without having looked at what is newer. */
  readonly isOffline: boolean;
}

interface Issue {
  readonly number: number;
  readonly state: string;
  readonly state_reason?: string | null;
  readonly body?: string | null;
  readonly user: { readonly login: string } | null;
}

/** The state in the marker of an issue that we closed. An open one has a digest of its findings. */
const CLEAN = 'clean';

/** Opens, edits, closes or reopens the one issue that tracks drift. It comments only when there is news. */
export async function publishDriftIssue(client: GitHubClient, run: DriftRun): Promise<void> {
  const findings = distinctFindings(run.report).filter(needsAttention);
  // "Could not check" is not "no drift".
  if (findings.length === 0 && (run.isOffline || run.report.roots.some(isIncomplete))) return;
  const state = findings.length === 0 ? CLEAN : digestOf(findings.map(({ fingerprint }) => fingerprint).sort());
  const marker: Marker = { kind: 'drift-issue', key: digestOf([run.checkName]), state };
  const body = marked(marker, run.markdown);
  const issue = await findIssue(client, marker);
  if (issue === undefined) {
    if (state !== CLEAN) await openIssue(client, marker, { title: `Drift found by ${run.checkName}`, body });
    return;
  }
  const update = updateFor(issue, state);
  if (update === undefined) return;
  await client.send(({ rest }, repository) =>
    rest.issues.update({ ...repository, issue_number: issue.number, body, ...update.fields }),
  );
  if (update.news === undefined) return;
  const comment = `${update.news} ${verdictOf(run.report)}, in [this run](${run.runUrl}).`;
  await addComment(client, issue.number, { kind: 'drift-change', key: digestOf([randomUUID()]) }, comment);
}

/** A warning that the code has always had would keep the issue open for ever. */
function needsAttention(finding: Finding): boolean {
  return (finding.stage === 'drift' || isError(finding)) && !finding.inBaseline && !leavesRunIncomplete(finding);
}

interface IssueUpdate {
  readonly fields?: { readonly state: 'open' | 'closed'; readonly state_reason: 'completed' | 'reopened' };
  /** What to tell those who watch the issue. Editing it notifies nobody. */
  readonly news?: string;
}

function updateFor(issue: Issue, state: string): IssueUpdate | undefined {
  const isSame = stateOf(issue) === state;
  if (issue.state === 'open') {
    if (state === CLEAN) return { fields: { state: 'closed', state_reason: 'completed' }, news: 'The drift is gone.' };
    return isSame ? {} : { news: 'The findings have changed.' };
  }
  const isDismissed = isSame && issue.state_reason === 'not_planned';
  if (state === CLEAN || isDismissed) return undefined;
  return { fields: { state: 'open', state_reason: 'reopened' }, news: 'Drift is back.' };
}

/** Search lags behind writes, so the issue is looked for in the list, which holds pull requests too. */
async function findIssue(client: GitHubClient, marker: Marker): Promise<Issue | undefined> {
  const creator = await client.login();
  const listed = await client.send((octokit, repository) =>
    octokit.paginate(octokit.rest.issues.listForRepo, { ...repository, creator, state: 'all', per_page: PAGE_SIZE }),
  );
  const issues = listed.filter((entry) => entry.pull_request === undefined);
  const own = await ownPosts(client, issues, marker);
  return own.find(({ state }) => state === 'open') ?? own[0];
}

async function openIssue(client: GitHubClient, marker: Marker, fields: { title: string; body: string }): Promise<void> {
  await client.sendOnce<unknown>(
    ({ rest }, repository) => rest.issues.create({ ...repository, ...fields }),
    () => findIssue(client, marker),
  );
}
