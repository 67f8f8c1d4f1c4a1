import { InstallError } from '../errors.js';

/** It is the same for every thread, so it need not be passed on to them. */
class UnknownHostError extends InstallError {}

/** A name that does not resolve can take many seconds to fail, and a repository may have hundreds of modules there. */
export class UnknownHosts {
  /** By origin, what git said of the first repository there. */
  readonly #failures = new Map<string, { readonly url: string; readonly message: string }>();

  /** Runs git on a repository, or fails as git did for another one of the same host. */
  async unlessUnknown<Result>(url: string, work: () => Promise<Result>): Promise<Result> {
    const [origin = url, host = ''] = /^https?:\/\/([^/@:]+)\//.exec(url) ?? [];
    const earlier = this.#failures.get(origin);
    if (earlier) throw new UnknownHostError(earlier.message.replace(earlier.url, () => url));
    try {
      return await work();
    } catch (failure) {
      // git has one exit status for every failure, so only its message shows the cause. A miss just costs another try.
      const message = failure instanceof InstallError ? failure.message : '';
      if (message.includes(`'${url}/': Could not resolve host: ${host}.`)) this.#failures.set(origin, { url, message });
      throw failure;
    }
  }
}
