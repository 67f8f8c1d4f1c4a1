import { createSecureContext, rootCertificates } from 'node:tls';
import { Agent, ProxyAgent, type Dispatcher } from 'undici';
import { setting, readText, type Environment } from '../../host/index.js';
import { InstallError } from '../errors.js';
import { Memo } from '../memo.js';
import { proxyFor } from './proxy.js';

/** Connections, direct or through a proxy. This file loads undici and TLS, so it is imported only for a request. */
export class Routes {
  readonly #environment: Environment;
  readonly #timeout: number;
  readonly #dispatchers = new Memo<Dispatcher>();

  constructor(environment: Environment, timeout: number) {
    this.#environment = environment;
    this.#timeout = timeout;
  }

  dispatcherFor(url: URL): Dispatcher {
    const proxy = proxyFor(url, this.#environment);
    return this.#dispatchers.get(proxy ?? '', () => {
      const tls = { secureContext: createSecureContext({ ca: this.#authorities() }), timeout: this.#timeout };
      if (proxy === undefined) return new Agent({ connect: tls });
      if (!/^https?:/.test(proxy) || !URL.canParse(proxy)) {
        throw new InstallError(
          'The proxy setting is not an http:// or https:// URL. Correct HTTPS_PROXY or HTTP_PROXY.',
        );
      }
      return new ProxyAgent({ uri: proxy, requestTls: tls, proxyTls: tls });
    });
  }

  /** `SSL_CERT_FILE` is how the reference tools are told of a company's certificate authority. */
  #authorities(): string[] | undefined {
    const files = ['SSL_CERT_FILE', 'NODE_EXTRA_CA_CERTS'].flatMap((name) => setting(this.#environment, name) ?? []);
    return files.length > 0 ? [...rootCertificates, ...files.flatMap((file) => readText(file) ?? [])] : undefined;
  }
}
