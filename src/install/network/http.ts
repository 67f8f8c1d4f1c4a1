import type { ReceivedArchive } from '../archives/received.js';
import { InstallError, OfflineError } from '../errors.js';
import type { InstallerOptions } from '../options.js';
import { JsonAnswer } from './json-answer.js';
import type { TransferCalls } from './thread.js';
import type { ArchiveTarget, Transfer, Transferred } from './transfers.js';
import { showUrl } from './urls.js';

export interface Request extends Omit<Transfer, 'href'> {
  readonly url: URL;
}

export interface Answer extends Pick<Transferred, 'headers'> {
  /** After redirects. */
  readonly url: URL;
  readonly body: Buffer;
}

/** The installer's way to the network. Every failure is an `InstallError`. */
export class Http {
  readonly #options: InstallerOptions;
  #transfers: Promise<TransferCalls> | undefined;

  constructor(options: InstallerOptions) {
    this.#options = options;
  }

  /** A 404 is a failure. */
  async getExisting(request: Request): Promise<Answer> {
    const answer = await this.#get(request);
    if (!answer) throw notFound(request.url);
    return answer;
  }

  /** Undefined for a 404. */
  async getJson(request: Request): Promise<JsonAnswer | undefined> {
    const answer = await this.#get(request);
    return answer && new JsonAnswer(answer.url, answer.body);
  }

  async download({ url, ...request }: Request, target: ArchiveTarget): Promise<ReceivedArchive> {
    const archive = await (await this.#open()).download({ ...request, href: url.href }, target);
    if (!archive) throw notFound(url);
    return archive;
  }

  async #get({ url, ...request }: Request): Promise<Answer | undefined> {
    const answer = await (await this.#open()).get({ ...request, href: url.href });
    return answer && { url: new URL(answer.href), headers: answer.headers, body: Buffer.from(answer.body) };
  }

  #open(): Promise<TransferCalls> {
    if (this.#options.offline) throw new OfflineError();
    return (this.#transfers ??= import('./thread.js').then(({ openTransfers }) => openTransfers(this.#options)));
  }
}

function notFound(url: URL): InstallError {
  return new InstallError(`${showUrl(url)} answered 404. Check that the address is right and the file still exists.`);
}
