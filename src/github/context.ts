import { existsSync, readFileSync } from 'node:fs';
import type { Environment } from '../host/index.js';

/** Where the action runs, and what for. */
export interface WorkflowContext {
  readonly eventName: string;
  readonly owner: string;
  readonly repo: string;
  readonly apiUrl: string;
  readonly serverUrl: string;
  readonly repositoryUrl: string;
  readonly runUrl: string;
  /** What a checkout with no `ref` holds. For a pull request that is a merge commit. */
  readonly sha: string;
  /** The commit that the event is about. */
  readonly headSha: string;
  /** The commit that the change starts from, when the event names one. */
  readonly baseSha: string | undefined;
  /** The branch that a pull request or a merge queue leads into. */
  readonly baseBranch: string | undefined;
  readonly pullRequest: PullRequest | undefined;
  /** In a merge queue, the pull request that this entry adds to those before it. */
  readonly queuedPullNumber: number | undefined;
  /** What a push to a pull request has replaced as its head. */
  readonly previousHeadSha: string | undefined;
  readonly isDefaultBranch: boolean;
  /** The job has the repository's secrets, while the code may be a stranger's. */
  readonly isPrivileged: boolean;
}

export interface PullRequest {
  readonly number: number;
  readonly changedFileCount: number | undefined;
  readonly isFromFork: boolean;
}

interface Branch {
  readonly ref?: string;
  readonly sha?: string;
  readonly repo?: { readonly full_name?: string } | null;
}

/** The parts of an event's payload that we read. */
interface Payload {
  readonly before?: string;
  readonly repository?: { readonly default_branch?: string };
  readonly pull_request?: { number: number; changed_files?: number; head?: Branch; base?: Branch };
  readonly merge_group?: {
    readonly head_sha?: string;
    readonly base_sha?: string;
    readonly base_ref?: string;
    readonly head_ref?: string;
  };
  readonly workflow_run?: { readonly head_sha?: string };
}

/**
 * On these, the code is that of someone who may push, or else GitHub gives the job no secrets. A workflow on any other
 * event, such as `issue_comment` or `workflow_run`, has the secrets and can check out a stranger's pull request.
 */
const SAFE_EVENTS = [
  'push',
  'create',
  'release',
  'schedule',
  'workflow_dispatch',
  'merge_group',
  'pull_request',
  'pull_request_review',
  'pull_request_review_comment',
];
/** What `before` holds when a push makes a new branch. */
const NO_COMMIT = /^0+$/;

/** `@actions/github` has a context too, but importing it loads all of Octokit before any work starts. */
export function readWorkflowContext(environment: Environment): WorkflowContext {
  const {
    GITHUB_EVENT_NAME: eventName = '',
    GITHUB_EVENT_PATH: eventPath = '',
    GITHUB_REPOSITORY: repository = '',
    GITHUB_SERVER_URL: serverUrl = 'https://github.com',
    GITHUB_API_URL: apiUrl = 'https://api.github.com',
    GITHUB_RUN_ID: runId = '',
    GITHUB_SHA: sha = '',
    GITHUB_REF: ref,
  } = environment;
  const payload = existsSync(eventPath) ? (JSON.parse(readFileSync(eventPath, 'utf8')) as Payload) : {};
  const [owner = '', repo = ''] = repository.split('/');
  const baseSha = payload.pull_request?.base?.sha ?? payload.merge_group?.base_sha ?? payload.before;
  const defaultRef = `refs/heads/${payload.repository?.default_branch ?? ''}`;
  return {
    eventName,
    owner,
    repo,
    apiUrl,
    serverUrl,
    repositoryUrl: `${serverUrl}/${repository}`,
    runUrl: `${serverUrl}/${repository}/actions/runs/${runId}`,
    sha,
    headSha: payload.pull_request?.head?.sha ?? payload.merge_group?.head_sha ?? payload.workflow_run?.head_sha ?? sha,
    baseSha: baseSha === undefined || NO_COMMIT.test(baseSha) ? undefined : baseSha,
    baseBranch: payload.pull_request?.base?.ref ?? payload.merge_group?.base_ref?.replace(/^refs\/heads\//, ''),
    pullRequest: pullRequestOf(payload),
    queuedPullNumber: Number(/\/pr-(\d+)-[0-9a-f]+$/.exec(payload.merge_group?.head_ref ?? '')?.[1]) || undefined,
    previousHeadSha: payload.pull_request && payload.before,
    isDefaultBranch: eventName === 'schedule' || ref === defaultRef,
    isPrivileged: !SAFE_EVENTS.includes(eventName),
  };
}

function pullRequestOf({ pull_request: pull }: Payload): PullRequest | undefined {
  if (pull === undefined) return undefined;
  const isFromFork = pull.head?.repo?.full_name !== pull.base?.repo?.full_name;
  return { number: pull.number, changedFileCount: pull.changed_files, isFromFork };
}
