import type { Dispatcher } from 'undici';
import { enforceLimit, LimitError, messageOf } from '../../diagnostics/index.js';
import { setting, type Environment } from '../../host/index.js';
import { receiveDownload, type ReceivedArchive } from '../archives/received.js';
import { asInstallError, InstallError } from '../errors.js';
import type { InstallerOptions } from '../options.js';
import { createDispatcher, type RetryPolicy } from './dispatcher.js';
import { Pace } from './pace.js';
import { showUrl, unusableAnswer } from './urls.js';

const MEBIBYTE = 1024 * 1024;
const MOST_ANSWER_BYTES = 32 * MEBIBYTE;
const PROGRESS_STEP_BYTES = 4 * MEBIBYTE;
const DEFAULT_TIMEOUT_SECONDS = 20;
const DEFAULT_RETRIES = 2;
const LONGEST_PAUSE_MS = 30_000;

/** A request as plain data, which can be sent to another thread. */
export interface Transfer {
  readonly href: string;
  /** The `Authorization` header. It does not follow a redirect to another origin. */
  readonly authorization?: string;
  /** What to tell a user whom the server refuses. */
  readonly credentialsAdvice?: string;
}

export interface Transferred<Body = Uint8Array> {
  /** After redirects. */
  readonly href: string;
  readonly headers: Dispatcher.ResponseData['headers'];
  readonly body: Body;
}

export interface ArchiveTarget {
  /** The folder to save it in. */
  readonly scratch: string;
  /** Names it in the progress line. */
  readonly label: string;
  /** What to hash it with. Default: SHA-256. */
  readonly algorithm?: string;
}

export type TransferOptions = Pick<InstallerOptions, 'environment' | 'onProgress'>;

type Response = Transferred<AsyncIterable<Buffer>>;

/** GET requests with timeouts and bounded retries. A 404 gives undefined, and any other failure an `InstallError`. */
export class Transfers {
  readonly #options: TransferOptions;
  readonly #retryPolicy: RetryPolicy;
  #dispatcher: Dispatcher | undefined;

  constructor(options: TransferOptions) {
    this.#options = options;
    this.#retryPolicy = {
      timeoutMs: 1000 * (numberIn(options.environment, 'TF_REGISTRY_CLIENT_TIMEOUT') ?? DEFAULT_TIMEOUT_SECONDS),
      retries: numberIn(options.environment, 'TF_REGISTRY_DISCOVERY_RETRY') ?? DEFAULT_RETRIES,
      longestPauseMs: LONGEST_PAUSE_MS,
    };
  }

  get(request: Transfer): Promise<Transferred | undefined> {
    return this.#send(request, async ({ href, headers, body }) => {
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of body) {
        if ((size += chunk.length) > MOST_ANSWER_BYTES) throw unusableAnswer(new URL(href), 'is far too long');
        chunks.push(chunk);
      }
      return { href, headers, body: Buffer.concat(chunks) };
    });
  }

  download(request: Transfer, { scratch, label, algorithm }: ArchiveTarget): Promise<ReceivedArchive | undefined> {
    return this.#send(request, (response) => receiveDownload(this.#withProgress(response, label), scratch, algorithm));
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

  async #send<Result>(request: Transfer, read: (response: Response) => Promise<Result>): Promise<Result | undefined> {
    const dispatcher = (this.#dispatcher ??= createDispatcher(this.#options.environment, this.#retryPolicy));
    const asked = new URL(request.href);
    const { timeoutMs, retries } = this.#retryPolicy;
    // Longer than a silent server can take, with all its tries and the pauses between them.
    const pace = new Pace((retries + 2) * timeoutMs + retries * LONGEST_PAUSE_MS);
    try {
      const { statusCode, headers, body, context } = await dispatcher.request({
        method: 'GET',
        origin: asked.origin,
        path: asked.pathname + asked.search,
        headers: { 'user-agent': 'tfwalk', authorization: request.authorization },
        signal: pace.signal,
        // What arrives while the reader is busy reaches it as one chunk.
        highWaterMark: MEBIBYTE,
      });
      // The connection may break before anyone reads the body. The reader still meets the error.
      body.on('error', () => undefined);
      const url = (context as { history: URL[] }).history.at(-1) ?? asked;
      if (statusCode < 300) return await read({ href: url.href, headers, body: pace.watch(body) });
      await body.dump();
      if (statusCode === 404) return undefined;
      throw statusError(url, statusCode, request);
    } catch (failure) {
      const isOurs = failure instanceof InstallError || failure instanceof LimitError;
      throw isOurs ? asInstallError(failure) : requestFailed(asked, failure);
    } finally {
      pace.stop();
    }
  }
}

function numberIn(environment: Environment, variable: string): number | undefined {
  const text = setting(environment, variable) ?? '';
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

function statusError(url: URL, status: number, { credentialsAdvice }: Transfer): InstallError {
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
