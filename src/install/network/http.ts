import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Dispatcher } from 'undici';
import { enforceLimit, LimitError, messageOf } from '../../diagnostics/index.js';
import { setting, type Environment } from '../../host/index.js';
import { InstallError, OfflineError } from '../errors.js';
import type { InstallerOptions } from '../options.js';
import type { RetryPolicy } from './dispatcher.js';
import { JsonAnswer } from './json-answer.js';
import { Pace } from './pace.js';
import { showUrl, unusableAnswer } from './urls.js';

const MEBIBYTE = 1024 * 1024;
const MOST_ANSWER_BYTES = 32 * MEBIBYTE;
const PROGRESS_STEP_BYTES = 4 * MEBIBYTE;
const DEFAULT_TIMEOUT_SECONDS = 20;
const DEFAULT_RETRIES = 2;
const LONGEST_PAUSE_MS = 30_000;

export interface Request {
  readonly url: URL;
  /** The `Authorization` header. It does not follow a redirect to another origin. */
  readonly authorization?: string;
  /** What to tell a user whom the server refuses. */
  readonly credentialsAdvice?: string;
}

export interface Answer<Body = Buffer> {
  /** After redirects. */
  readonly url: URL;
  readonly headers: Dispatcher.ResponseData['headers'];
  readonly body: Body;
}

type Response = Answer<AsyncIterable<Buffer>>;

/** GET requests with timeouts and bounded retries. Every failure is an `InstallError`. */
export class Http {
  readonly #options: InstallerOptions;
  readonly #retryPolicy: RetryPolicy;
  #dispatcher: Promise<Dispatcher> | undefined;

  constructor(options: InstallerOptions) {
    this.#options = options;
    this.#retryPolicy = {
      timeoutMs: 1000 * (numberIn(options.environment, 'TF_REGISTRY_CLIENT_TIMEOUT') ?? DEFAULT_TIMEOUT_SECONDS),
      retries: numberIn(options.environment, 'TF_REGISTRY_DISCOVERY_RETRY') ?? DEFAULT_RETRIES,
      longestPauseMs: LONGEST_PAUSE_MS,
    };
  }

  /** Undefined for a 404. */
  get(request: Request): Promise<Answer | undefined> {
    return this.#send(request, async ({ url, headers, body }) => {
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of body) {
        if ((size += chunk.length) > MOST_ANSWER_BYTES) throw unusableAnswer(url, 'is far too long');
        chunks.push(chunk);
      }
      return { url, headers, body: Buffer.concat(chunks) };
    });
  }

  /** As `get`, but a 404 is a failure. */
  async getExisting(request: Request): Promise<Answer> {
    const answer = await this.get(request);
    if (!answer) throw notFound(request.url);
    return answer;
  }

  /** Undefined for a 404. */
  async getJson(request: Request): Promise<JsonAnswer | undefined> {
    const answer = await this.get(request);
    return answer && new JsonAnswer(answer.url, answer.body);
  }

  /** Streams into `file`. `label` names the download in the progress line. */
  async download(request: Request, file: string, label: string): Promise<void> {
    const isFound = await this.#send(request, async (response) => {
      await pipeline(this.#withProgress(response, label), createWriteStream(file));
      return true;
    });
    if (!isFound) throw notFound(request.url);
  }

  async *#withProgress({ headers, body }: Response, label: string): AsyncGenerator<Buffer> {
    const total = Number(headers['content-length']);
    let size = 0;
    let nextReport = 0;
    for await (const chunk of body) {
      enforceLimit('archiveSize', (size += chunk.length));
      yield chunk;
      if (size < nextReport) continue;
      nextReport = size + PROGRESS_STEP_BYTES;
      const done = total > 0 ? `${Math.floor((100 * size) / total)}%` : `${Math.floor(size / MEBIBYTE)} MB`;
      this.#options.onProgress?.(`Downloading ${label}: ${done}`);
    }
  }

  async #send<Result>(request: Request, read: (response: Response) => Promise<Result>): Promise<Result | undefined> {
    const { offline, environment } = this.#options;
    if (offline) throw new OfflineError();
    this.#dispatcher ??= import('./dispatcher.js').then((module) =>
      module.createDispatcher(environment, this.#retryPolicy),
    );
    const dispatcher = await this.#dispatcher;
    const { timeoutMs, retries } = this.#retryPolicy;
    // Longer than a silent server can take, with all its tries and the pauses between them.
    const pace = new Pace((retries + 2) * timeoutMs + retries * LONGEST_PAUSE_MS);
    try {
      const { statusCode, headers, body, context } = await dispatcher.request({
        method: 'GET',
        origin: request.url.origin,
        path: request.url.pathname + request.url.search,
        headers: { 'user-agent': 'tfwalk', authorization: request.authorization },
        signal: pace.signal,
      });
      // The connection may break before anyone reads the body. The reader still meets the error.
      body.on('error', () => undefined);
      const url = (context as { history: URL[] }).history.at(-1) ?? request.url;
      if (statusCode < 300) return await read({ url, headers, body: pace.watch(body) });
      await body.dump();
      if (statusCode === 404) return undefined;
      throw statusError(url, statusCode, request);
    } catch (failure) {
      throw failure instanceof InstallError || failure instanceof LimitError
        ? failure
        : requestFailed(request.url, failure);
    } finally {
      pace.stop();
    }
  }
}

function numberIn(environment: Environment, variable: string): number | undefined {
  const text = setting(environment, variable) ?? '';
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

function notFound(url: URL): InstallError {
  return new InstallError(`${showUrl(url)} answered 404. Check that the address is right and the file still exists.`);
}

function statusError(url: URL, status: number, { credentialsAdvice }: Request): InstallError {
  const advice = status === 401 || status === 403 ? credentialsAdvice : undefined;
  return new InstallError(
    `${showUrl(url)} answered ${status}. ${advice ?? 'Check the address, and your access to it.'}`,
  );
}

function requestFailed(url: URL, failure: unknown): InstallError {
  const { statusCode = 0 } = failure as { statusCode?: number };
  // A failure to reach any of a host's addresses has no message of its own.
  const cause = messageOf(failure instanceof AggregateError ? failure.errors[0] : failure);
  const reason =
    statusCode >= 400
      ? `it answered ${statusCode}. The server is in trouble or is limiting requests: try again later.`
      : `${cause}. Check the network, HTTPS_PROXY and SSL_CERT_FILE, or use --offline to check without it.`;
  return new InstallError(`Could not get ${showUrl(url)}: ${reason}`);
}
