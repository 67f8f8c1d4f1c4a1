import { setTimeout as sleep } from 'node:timers/promises';
import type { getOctokit } from '@actions/github';
import type { WorkflowContext } from './context.js';
import { isInconclusive, retryDelayMs } from './failures.js';

type Octokit = ReturnType<typeof getOctokit>;

/** One request, or the pages of one list. `repository` holds the parameters that every route takes. */
type Call<Result> = (octokit: Octokit, repository: { owner: string; repo: string }) => Promise<Result>;

export const PAGE_SIZE = 100;
const MOST_RETRIES = 3;
const REQUEST_TIMEOUT_MS = 30_000;
/** An hourly limit can be far from its reset. The findings then go another way, and the job ends on time. */
const LONGEST_WAIT_MS = 120_000;
const WORKFLOW_TOKEN_LOGIN = 'github-actions[bot]';

/**
 * GitHub's API, one request at a time, retried as GitHub asks.
 * Octokit's retry plugin would send a write again without looking, which doubles annotations and comments.
 */
export class GitHubClient {
  readonly #context: WorkflowContext;
  readonly #token: string;
  readonly #log: (message: string) => void;
  #octokit: Promise<Octokit> | undefined;
  #login: Promise<string> | undefined;

  constructor(context: WorkflowContext, token: string, log: (message: string) => void) {
    this.#context = context;
    this.#token = token;
    this.#log = log;
  }

  /** For a request that does no harm when it arrives twice. */
  send<Result>(call: Call<Result>): Promise<Result> {
    return this.sendOnce(call, () => Promise.resolve(undefined));
  }

  /** For a request that adds something. After a lost answer, `findOutcome` looks whether it arrived all the same. */
  async sendOnce<Result>(call: Call<Result>, findOutcome: () => Promise<Result | undefined>): Promise<Result> {
    const octokit = await (this.#octokit ??= this.#connect());
    const { owner, repo } = this.#context;
    for (let retries = 0; ; retries++) {
      try {
        return await call(octokit, { owner, repo });
      } catch (failure) {
        const delay = retryDelayMs(failure, retries);
        if (delay === undefined || delay > LONGEST_WAIT_MS || retries === MOST_RETRIES) throw failure;
        this.#log(`GitHub is busy or out of reach. Trying again in ${Math.ceil(delay / 1000)} s.`);
        await sleep(delay);
        const outcome = isInconclusive(failure) ? await findOutcome() : undefined;
        if (outcome !== undefined) return outcome;
      }
    }
  }

  /** The author of what this token writes. */
  login(): Promise<string> {
    return (this.#login ??= this.#askLogin());
  }

  /** `GET /user` is closed to the tokens of apps, while GraphQL's `viewer` is not. */
  async #askLogin(): Promise<string> {
    try {
      const { viewer } = await this.send((octokit) =>
        octokit.graphql<{ viewer: { login: string } }>('{ viewer { login } }'),
      );
      return viewer.login;
    } catch (failure) {
      // A guess made during an outage would hide our own issue from us, and open a second one.
      if (retryDelayMs(failure, 0) !== undefined) throw failure;
      return WORKFLOW_TOKEN_LOGIN;
    }
  }

  async #connect(): Promise<Octokit> {
    const { getOctokit } = await import('@actions/github');
    const octokit = getOctokit(this.#token, { baseUrl: this.#context.apiUrl, userAgent: 'tfwalk' });
    octokit.hook.wrap('request', async (request, options) => {
      options.request = { ...options.request, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) };
      return request(options);
    });
    return octokit;
  }
}
