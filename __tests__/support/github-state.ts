import { setTimeout } from 'node:timers/promises';
import type { Origin } from './github-origin.js';

export interface CheckAnnotation {
  path: string;
  start_line: number;
  end_line: number;
  start_column?: number;
  end_column?: number;
  annotation_level: string;
  title?: string;
  message: string;
}

interface CheckRun {
  id: number;
  name: string;
  head_sha: string;
  status?: string;
  conclusion?: string;
  output: { title: string; summary: string; annotations: CheckAnnotation[] };
}

/** The check run that GitHub makes for a job of a workflow. */
interface JobRun {
  id: number;
  head_sha: string;
  started_at: string;
  annotations: { title: string | null; message: string }[];
}

interface Post {
  id: number;
  body: string;
  user: { login: string };
}

interface Issue extends Post {
  number: number;
  title: string;
  state: string;
  state_reason?: string;
  pull_request?: object;
}

interface ReviewComment extends Post {
  path: string;
  line: number;
  start_line?: number;
}

interface Review {
  commit_id: string;
  event?: string;
  body?: string;
  comments: ReviewComment[];
}

/** What GitHub answers with 422. */
export class Unprocessable extends Error {}

function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Unprocessable(message);
}

/** What a repository on GitHub holds, and the limits that the OpenAPI description states only in words. */
export class RepositoryState {
  readonly checkRuns: CheckRun[] = [];
  readonly issues: Issue[] = [];
  readonly comments: (Post & { issue: number })[] = [];
  readonly reviews: Review[] = [];
  readonly jobs: JobRun[] = [];
  readonly labelEvents: object[] = [];
  /** The access of each user. Anyone else may read. */
  readonly access: Record<string, string> = { maintainer: 'write' };
  /** The author of what the token writes. */
  login = 'github-actions[bot]';
  /** GitHub stops at 3000. */
  mostListedFiles = 3000;
  readonly #origin: Origin;
  #lastId = 100;

  constructor(origin: Origin) {
    this.#origin = origin;
  }

  get annotations(): CheckAnnotation[] {
    return this.checkRuns.flatMap(({ output }) => output.annotations);
  }

  get reviewComments(): ReviewComment[] {
    return this.reviews.flatMap(({ comments }) => comments);
  }

  /** The body has been checked against the operation's schema. */
  perform(operation: string, parameters: Record<string, string>, body: unknown): unknown {
    const issue = Number(parameters.issue_number);
    const checkRun = this.checkRuns.find(({ id }) => id === Number(parameters.check_run_id));
    switch (operation) {
      case 'checks/create':
        return this.#createCheckRun(body as CheckRun);
      case 'checks/update':
        return this.#updateCheckRun(checkRun, body as CheckRun);
      case 'checks/get':
        return { ...checkRun, output: { annotations_count: checkRun?.output.annotations.length } };
      case 'checks/list-for-ref':
        return this.#listCheckRuns(parameters.ref);
      case 'checks/list-annotations':
        return this.jobs.find(({ id }) => id === Number(parameters.check_run_id))?.annotations ?? [];
      case 'issues/list-events':
        return issue === 1 ? this.labelEvents : [];
      case 'repos/get-collaborator-permission-level':
        return { permission: this.access[parameters.username ?? ''] ?? 'read' };
      case 'pulls/get':
        return { head: { sha: this.#origin.pullRequest?.head } };
      case 'pulls/list-commits':
        return this.#origin
          .git('rev-list', '--reverse', 'main..topic')
          .split('\n')
          .map((sha) => ({ sha }));
      case 'issues/list-for-repo':
        return this.#listIssues(parameters);
      case 'issues/create':
        return this.addIssue(body as Issue);
      case 'issues/update':
        return this.#edit(
          this.issues.find(({ number }) => number === issue),
          body as Post,
        );
      case 'issues/list-comments':
        return this.comments.filter((comment) => comment.issue === issue);
      case 'issues/create-comment':
        return this.addComment(issue, (body as Post).body);
      case 'issues/update-comment':
        return this.#edit(
          this.comments.find(({ id }) => id === Number(parameters.comment_id)),
          body as Post,
        );
      case 'pulls/list-files':
        return this.#origin.pullRequestFiles().slice(0, this.mostListedFiles);
      case 'pulls/list-review-comments':
        return this.reviewComments;
      case 'pulls/create-review':
        return this.#createReview(body as Review);
      default:
        return {
          merge_base_commit: { sha: this.#origin.git('merge-base', parameters.base ?? '', parameters.head ?? '') },
        };
    }
  }

  addJob(job: Omit<JobRun, 'id'>): void {
    this.jobs.push({ ...job, id: ++this.#lastId });
  }

  /** GitHub's times are whole seconds, so the event gets one to itself. */
  async label(event: 'labeled' | 'unlabeled', login = 'maintainer', name = 'destroy-approved'): Promise<void> {
    await setTimeout(1010 - (Date.now() % 1000));
    const time = new Date().toISOString().replace(/\.\d+/, '');
    this.labelEvents.push({ id: ++this.#lastId, event, actor: { login }, label: { name }, created_at: time });
  }

  #listCheckRuns(ref: string | undefined): object {
    const jobs = this.jobs.map(({ annotations, ...job }) => ({
      ...job,
      output: { annotations_count: annotations.length },
    }));
    const runs = [...this.checkRuns.map((run) => ({ started_at: null, ...run })), ...jobs].filter(
      (run) => run.head_sha === ref,
    );
    return { total_count: runs.length, check_runs: runs.map((run) => ({ ...run, app: { slug: 'github-actions' } })) };
  }

  addIssue(fields: Pick<Issue, 'title' | 'body' | 'pull_request'>, login = this.login): Issue {
    demand(fields.title.length <= 256, 'title is too long');
    const issue = { ...fields, ...this.#post(fields.body, login), number: this.issues.length + 2, state: 'open' };
    this.issues.push(issue);
    return issue;
  }

  addComment(issue: number, body: string, login = this.login): Post {
    const comment = { ...this.#post(body, login), issue };
    this.comments.push(comment);
    return comment;
  }

  #post(body: string, login: string): Post {
    demand(body.length <= 65_536, 'body is too long');
    return { id: ++this.#lastId, body, user: { login } };
  }

  #edit(post: Post | undefined, fields: Post): Post {
    demand(post, 'no such post');
    demand(fields.body.length <= 65_536, 'body is too long');
    return Object.assign(post, fields);
  }

  #listIssues({ state = 'open', creator }: Record<string, string>): Issue[] {
    const inState = this.issues.filter((issue) => state === 'all' || issue.state === state);
    return inState.filter(({ user }) => creator === undefined || user.login === creator).reverse();
  }

  #createCheckRun(fields: CheckRun): CheckRun {
    demand(this.#origin.git('rev-list', '--all').includes(fields.head_sha), 'no commit has this SHA');
    demand(fields.status !== 'completed' || fields.conclusion, 'a completed run needs a conclusion');
    const run = this.#updateCheckRun(
      { ...fields, id: ++this.#lastId, output: { ...fields.output, annotations: [] } },
      fields,
    );
    this.checkRuns.push(run);
    return run;
  }

  #updateCheckRun(run: CheckRun | undefined, { output }: CheckRun): CheckRun {
    demand(run, 'no such check run');
    demand(Buffer.byteLength(output.summary) <= 65_535, 'summary is too long');
    for (const annotation of output.annotations) {
      const { start_line: start, end_line: end, start_column: startColumn, end_column: endColumn } = annotation;
      demand(start >= 1 && end >= start, 'lines are out of order');
      demand(start === end || (startColumn ?? endColumn) === undefined, 'columns need one line');
      demand((startColumn ?? 1) <= (endColumn ?? Infinity), 'columns are out of order');
      demand((annotation.title ?? '').length <= 255, 'title is too long');
      demand(
        annotation.message !== '' && Buffer.byteLength(annotation.message) <= 65_536,
        'message is empty or too long',
      );
      demand(!/^(\/|\.\.|\.?$)/.test(annotation.path), 'path is not in the repository');
    }
    run.output = { ...output, annotations: [...run.output.annotations, ...output.annotations] };
    return run;
  }

  #createReview(review: Review): Review {
    demand(review.event === 'COMMENT' && review.body, 'the review would stay pending');
    const files = this.#origin.pullRequestFiles();
    const comments = review.comments.map((comment) => {
      const { path, line, start_line: start } = comment;
      const headers =
        files.find(({ filename }) => filename === path)?.patch.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm) ?? [];
      const inOneHunk = [...headers].some(
        ([, first, count = '1']) => (start ?? line) >= Number(first) && line < Number(first) + Number(count),
      );
      demand(inOneHunk, 'line must be part of the diff');
      demand(start === undefined || start < line, 'start_line must precede line');
      return { ...comment, ...this.#post(comment.body, this.login) };
    });
    this.reviews.push({ ...review, comments });
    return review;
  }
}
