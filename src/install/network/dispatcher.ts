// The Actions toolkit brings undici 6, whose agent for
// proxy variables prints a warning and does not take `example.com` in NO_PROXY to cover its subdomains.
import { BlockList, isIPv4 } from 'node:net';
import { createSecureContext } from 'node:tls';
import { Agent, EnvHttpProxyAgent, interceptors, type Dispatcher } from 'undici';
import { setting, type Environment } from '../../host/index.js';
import { InstallError } from '../errors.js';
import { certificateAuthorities } from './authorities.js';
import { isLoopback } from './urls.js';

const MOST_REDIRECTS = 10;
const FIRST_PAUSE_MS = 250;
const TRANSIENT_ERRORS = [
  ...['ECONNRESET', 'ECONNREFUSED', 'ETIMEDOUT', 'EPIPE', 'ENOTFOUND', 'EAI_AGAIN', 'ENETUNREACH', 'EHOSTUNREACH'],
  ...['UND_ERR_SOCKET', 'UND_ERR_CONNECT_TIMEOUT', 'UND_ERR_HEADERS_TIMEOUT', 'UND_ERR_BODY_TIMEOUT'],
];
const TRANSIENT_STATUSES = [408, 429, ...Array.from({ length: 100 }, (_, at) => 500 + at)];

export interface RetryPolicy {
  /** How long a server may be silent. */
  readonly timeoutMs: number;
  readonly retries: number;
  readonly longestPauseMs: number;
}

/** Follows redirects, tries again, and goes through the proxy that the environment names. */
export function createDispatcher(environment: Environment, retryPolicy: RetryPolicy): Dispatcher {
  const { timeoutMs, retries, longestPauseMs } = retryPolicy;
  const tls = { secureContext: createSecureContext({ ca: certificateAuthorities(environment) }), timeout: timeoutMs };
  const options = { connect: tls, headersTimeout: timeoutMs, bodyTimeout: timeoutMs };
  const proxies = { http: proxyIn(environment, 'HTTP_PROXY'), https: proxyIn(environment, 'HTTPS_PROXY') };
  const noProxy = setting(environment, 'NO_PROXY', 'no_proxy') ?? '';
  const direct = new Agent(options);
  const proxied = new EnvHttpProxyAgent({
    ...options,
    proxyTls: tls,
    httpProxy: proxies.http,
    httpsProxy: proxies.https,
    noProxy,
  });
  // Where the reference tools use no proxy and undici would.
  const isDirect = (url: URL): boolean =>
    isLoopback(url) || (url.protocol === 'https:' && proxies.https === '') || isInListedNetwork(url, noProxy);
  return proxied.compose(
    (dispatch) => (request, handler) =>
      isDirect(new URL(request.origin ?? '')) ? direct.dispatch(request, handler) : dispatch(request, handler),
    interceptors.retry({
      maxRetries: retries,
      minTimeout: FIRST_PAUSE_MS,
      maxTimeout: longestPauseMs,
      errorCodes: TRANSIENT_ERRORS,
      statusCodes: TRANSIENT_STATUSES,
    }),
    interceptors.redirect({ maxRedirections: MOST_REDIRECTS }),
  );
}

/** Empty for none, since undici would otherwise look in this process's own environment. */
function proxyIn(environment: Environment, variable: string): string {
  const written = setting(environment, variable, variable.toLowerCase());
  if (written === undefined) return '';
  const proxy = written.includes('://') ? written : `http://${written}`;
  if (/^https?:/.test(proxy) && URL.canParse(proxy)) return proxy;
  throw new InstallError('The proxy setting is not an http:// or https:// URL. Correct HTTPS_PROXY or HTTP_PROXY.');
}

function isInListedNetwork({ hostname }: URL, noProxy: string): boolean {
  const networks = new BlockList();
  for (const [, address = '', bits] of noProxy.matchAll(/([\d.]+)\/([12]?\d|3[0-2])\b/g)) {
    if (isIPv4(address)) networks.addSubnet(address, Number(bits));
  }
  return networks.check(hostname);
}
