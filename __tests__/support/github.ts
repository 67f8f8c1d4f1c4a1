import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { answerGit } from './git-http.js';
import { CacheService, type Reply } from './github-cache.js';
import { departuresOf, routeOf, type Route } from './github-openapi.js';
import { Origin } from './github-origin.js';
import { RepositoryState, Unprocessable } from './github-state.js';
import type { Files } from './project.js';

export const TOKEN = 'ghs_loopback0token';
export const REPOSITORY = 'acme/infra';

/** An answer that takes the place of the usual one. With `arrives`, the request is carried out all the same. */
export interface Fault extends Reply {
  readonly arrives?: boolean;
}

type Permission = 'checks' | 'issues' | 'pull-requests';

/** The API has a path of its own, as on GitHub Enterprise Server. */
const API_PATH = '/api/v3';
const REFUSAL = { status: 403, body: { message: 'Resource not accessible by integration' } };

/** A GitHub on the loopback interface. The test fails if a request breaks the OpenAPI description or a limit. */
export class LoopbackGitHub {
  readonly origin: Origin;
  readonly state: RepositoryState;
  readonly cache = new CacheService();
  readonly requests: { operation: string; at: number }[] = [];
  /** What the token may write. It may read everything. */
  writable: Permission[] = ['checks', 'issues', 'pull-requests'];
  url = '';
  readonly #faults = new Map<string, Fault[]>();
  readonly #violations: string[] = [];

  private constructor(files: Files) {
    this.origin = new Origin(files);
    this.state = new RepositoryState(this.origin);
  }

  /** `files` are the first commit on main. */
  static async start(files: Files): Promise<LoopbackGitHub> {
    const github = new LoopbackGitHub(files);
    const server = createServer((request, response) => {
      void github.#answer(request).then(({ status, headers, body }) => {
        response.writeHead(status, { 'content-type': 'application/json', ...headers });
        response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
      });
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    github.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    onTestFinished(() => {
      server.close();
      expect(github.#violations).toEqual([]);
    });
    return github;
  }

  get apiUrl(): string {
    return this.url + API_PATH;
  }

  /** The next requests for an operation get these answers, one each. */
  inject(operation: string, ...faults: Fault[]): void {
    this.#faults.set(operation, faults);
  }

  async #answer(request: IncomingMessage): Promise<Reply> {
    const { method = '', headers } = request;
    const url = new URL(request.url ?? '', this.url);
    const content = await buffer(request);
    if (url.pathname.startsWith('/_apis/')) return this.cache.answer(method, url, content);
    if (url.pathname.startsWith('/twirp/')) return this.cache.answerTwirp(url, content);
    if (url.pathname.startsWith('/blobs/')) return this.cache.answerBlob(method, url, content);
    const gitPath = url.pathname.split(`/${REPOSITORY}`);
    if (gitPath[0] === '') return answerGit(this.origin, TOKEN, request, gitPath[1] ?? '', content);
    if (headers.authorization !== `token ${TOKEN}`) return { status: 401, body: { message: 'Bad credentials' } };
    if (url.pathname === '/api/graphql')
      return { status: 200, body: { data: { viewer: { login: this.state.login } } } };
    const isOurs = url.pathname.startsWith(`${API_PATH}/repos/${REPOSITORY}/`);
    const route = isOurs ? routeOf(method, url.pathname.slice(API_PATH.length)) : undefined;
    if (route === undefined) return this.#violation(404, `${method} ${url.pathname} is no operation`);

    const body: unknown = content.length > 0 ? JSON.parse(content.toString()) : undefined;
    const departures = departuresOf(route, url.searchParams, body);
    if (departures.length > 0) return this.#violation(422, `${route.operation.id}: ${departures.join(', ')}`);
    this.requests.push({ operation: route.operation.id, at: Date.now() });
    const fault = this.#faults.get(route.operation.id)?.shift();
    if (fault && !fault.arrives) return fault;
    const reply =
      method === 'GET' || this.writable.includes(permissionFor(route)) ? this.#perform(route, url, body) : REFUSAL;
    return fault ?? reply;
  }

  #perform({ operation, parameters }: Route, url: URL, body: unknown): Reply {
    try {
      const result = this.state.perform(operation.id, { ...Object.fromEntries(url.searchParams), ...parameters }, body);
      return Array.isArray(result) ? pageOf(result, url) : { status: operation.status, body: result };
    } catch (failure) {
      return this.#violation(failure instanceof Unprocessable ? 422 : 500, `${operation.id}: ${String(failure)}`);
    }
  }

  #violation(status: number, message: string): Reply {
    this.#violations.push(message);
    return { status, body: { message } };
  }
}

function permissionFor({ operation, parameters }: Route): Permission {
  if (operation.id.startsWith('checks/')) return 'checks';
  const isOnPullRequest =
    operation.id.startsWith('pulls/') || parameters.issue_number === '1' || 'comment_id' in parameters;
  return isOnPullRequest ? 'pull-requests' : 'issues';
}

function pageOf(items: readonly unknown[], url: URL): Reply {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  const headers = page * size < items.length ? { link: `<${next.href}>; rel="next"` } : undefined;
  return { status: 200, headers, body: items.slice((page - 1) * size, page * size) };
}
