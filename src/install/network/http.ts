import { open } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Dispatcher } from 'undici';
import { counted, enforceLimit, LimitError } from '../../diagnostics/index.js';
import { setting } from '../../host/index.js';
import { InstallError, messageOf, OfflineError } from '../errors.js';
import { parseJson } from '../json.js';
import type { InstallerOptions } from '../options.js';
import type { Routes } from './routes.js';
import { resolveLink, showUrl, unusableAnswer } from './urls.js';

const MEBIBYTE = 1024 * 1024;
const MOST_ANSWER_BYTES = 32 * MEBIBYTE;
const PROGRESS_STEP_BYTES = 4 * MEBIBYTE;
const MOST_REDIRECTS = 10;
const DEFAULT_TIMEOUT_SECONDS = 20;
const DEFAULT_RETRIES = 2;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;
/** Ends a request that never falls silent, and never ends either. */
const DEADLINE_MS = 30 * 60_000;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface Request {
  readonly url: URL;
  /** The `Authorization` header. It does not follow a redirect to another origin. */
  readonly authorization?: string;
  /** What to tell a user whom the server refuses. */
  readonly credentialsAdvice?: string;
}

export interface Answer {
  /** After redirects. */
  readonly url: URL;
  readonly headers: Dispatcher.ResponseData['headers'];
  readonly body: Buffer;
}

type Response = Dispatcher.ResponseData & { readonly url: URL };

/** A failure that may be gone a moment later. */
class PassingFailure extends Error {
  readonly pauseMs: number;

  constructor(message: string, pauseMs = 0) {
    super(message);
    this.pauseMs = pauseMs;
  }
}

/** GET requests with timeouts and bounded retries. Every failure is an `InstallError`. */
export class Http {
  readonly #options: InstallerOptions;
  #routes: Promise<Routes> | undefined;

  constructor(options: InstallerOptions) {
    this.#options = options;
  }

  /** Undefined for a 404. */
  get(request: Request): Promise<Answer | undefined> {
    return this.#withRetries(request, async ({ url, headers, body }) => {
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of body as AsyncIterable<Buffer>) {
        if ((size += chunk.length) > MOST_ANSWER_BYTES) throw unusableAnswer(url, 'is far too long');
        chunks.push(chunk);
      }
      return { url, headers, body: Buffer.concat(chunks) };
    });
  }

  async getJson(request: Request): Promise<{ url: URL; json: unknown } | undefined> {
    const answer = await this.get(request);
    if (!answer) return undefined;
    const json = parseJson(new TextDecoder().decode(answer.body));
    if (json === undefined) throw unusableAnswer(answer.url, 'is not JSON');
    return { url: answer.url, json };
  }

  /** Streams into `file`. `label` names the download in the progress line. */
  async download(request: Request, file: string, label: string): Promise<void> {
    const size = await this.#withRetries(request, (response) => this.#save(response, file, label));
    if (size === undefined) throw notFound(request.url);
  }

  async #save({ headers, body }: Response, file: string, label: string): Promise<number> {
    const total = Number(headers['content-length']);
    const handle = await open(file, 'w');
    let size = 0;
    let nextReport = 0;
    try {
      for await (const chunk of body as AsyncIterable<Buffer>) {
        enforceLimit('archiveSize', (size += chunk.length));
        await handle.appendFile(chunk);
        if (size < nextReport) continue;
        nextReport = size + PROGRESS_STEP_BYTES;
        const done = total > 0 ? `${Math.floor((100 * size) / total)}%` : `${Math.floor(size / MEBIBYTE)} MB`;
        this.#options.onProgress?.(`Downloading ${label}: ${done}`);
      }
    } finally {
      await handle.close();
    }
    return size;
  }

  async #withRetries<Result>(
    request: Request,
    read: (response: Response) => Promise<Result>,
  ): Promise<Result | undefined> {
    if (this.#options.offline) throw new OfflineError();
    const retries = this.#number('TF_REGISTRY_DISCOVERY_RETRY') ?? DEFAULT_RETRIES;
    for (let tried = 1; ; tried++) {
      try {
        const response = await this.#follow(request);
        if (response.statusCode < 300) return await read(response);
        await response.body.dump();
        if (response.statusCode === 404) return undefined;
        throw failureOf(response, request);
      } catch (failure) {
        if (failure instanceof InstallError || failure instanceof LimitError) throw failure;
        const asked = failure instanceof PassingFailure ? failure.pauseMs : 0;
        if (tried > retries || asked > LONGEST_PAUSE_MS) throw gaveUp(request.url, failure, tried);
        await sleep(Math.min(Math.max(asked, FIRST_PAUSE_MS * 2 ** (tried - 1)), LONGEST_PAUSE_MS));
      }
    }
  }

  async #follow(request: Request): Promise<Response> {
    const timeout = 1000 * (this.#number('TF_REGISTRY_CLIENT_TIMEOUT') ?? DEFAULT_TIMEOUT_SECONDS);
    this.#routes ??= import('./routes.js').then(({ Routes }) => new Routes(this.#options.environment, timeout));
    const routes = await this.#routes;
    let { url } = request;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const authorization = url.origin === request.url.origin ? request.authorization : undefined;
      const response = await routes.dispatcherFor(url).request({
        method: 'GET',
        origin: url.origin,
        path: url.pathname + url.search,
        headers: { 'user-agent': 'tfwalk', authorization },
        headersTimeout: timeout,
        bodyTimeout: timeout,
        signal: AbortSignal.timeout(DEADLINE_MS),
      });
      // The connection may break before anyone reads the body. The reader still meets the error.
      response.body.on('error', () => undefined);
      if (!REDIRECTS.has(response.statusCode)) return { ...response, url };
      await response.body.dump();
      url = resolveLink(response.headers.location?.toString(), url);
    }
    throw unusableAnswer(request.url, 'redirects without end');
  }

  #number(variable: string): number | undefined {
    const text = setting(this.#options.environment, variable) ?? '';
    return /^\d+$/.test(text) ? Number(text) : undefined;
  }
}

export function notFound(url: URL): InstallError {
  return new InstallError(`${showUrl(url)} answered 404. Check that the address is right and the file still exists.`);
}

function failureOf({ url, statusCode, headers }: Response, request: Request): Error {
  if (statusCode === 408 || statusCode === 429 || statusCode >= 500) {
    const retryAfter = String(headers['retry-after']);
    const pauseMs = 1000 * Number(retryAfter) || Date.parse(retryAfter) - Date.now() || 0;
    return new PassingFailure(`it answered ${statusCode}`, pauseMs);
  }
  const isRefusal = statusCode === 401 || statusCode === 403;
  const advice = (isRefusal ? request.credentialsAdvice : undefined) ?? 'Check the address, and your access to it.';
  return new InstallError(`${showUrl(url)} answered ${statusCode}. ${advice}`);
}

function gaveUp(url: URL, failure: unknown, tries: number): InstallError {
  // A failure to reach any of a host's addresses has no message of its own.
  const cause = failure instanceof AggregateError ? messageOf(failure.errors[0]) : messageOf(failure);
  const advice =
    failure instanceof PassingFailure
      ? 'The server is in trouble or is limiting requests: try again later.'
      : 'Check the network, HTTPS_PROXY and SSL_CERT_FILE, or use --offline to check without it.';
  return new InstallError(`Could not get ${showUrl(url)} in ${counted(tries, 'try', 'tries')}: ${cause}. ${advice}`);
}
