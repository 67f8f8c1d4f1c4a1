import { BlockList, isIP } from 'node:net';
import { setting, type Environment } from '../../host/index.js';
import { isLoopback } from './urls.js';

/** The URL of the proxy that the environment names for this request, if any. */
export function proxyFor(url: URL, environment: Environment): string | undefined {
  const name = `${url.protocol.slice(0, -1)}_proxy`;
  const proxy = setting(environment, name.toUpperCase(), name);
  const exceptions =
    setting(environment, 'NO_PROXY', 'no_proxy')
      ?.toLowerCase()
      .split(/[\s,]+/) ?? [];
  if (proxy === undefined || isLoopback(url) || exceptions.some((pattern) => covers(pattern, url))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** A pattern is `*`, an IPv4 network, or a host with an optional port. A leading dot means only its subdomains. */
function covers(pattern: string, url: URL): boolean {
  const [, network = '', bits] = /^([\d.]+)\/([12]?\d|3[0-2])$/.exec(pattern) ?? [];
  if (isIP(network)) {
    const list = new BlockList();
    list.addSubnet(network, Number(bits));
    return isIP(url.hostname) !== 0 && list.check(url.hostname);
  }
  const [, host = '', port] = /^\*?(.*?)(?::(\d+))?$/.exec(pattern) ?? [];
  if (port !== undefined && port !== (url.port || (url.protocol === 'https:' ? '443' : '80'))) return false;
  return pattern === '*' || (host !== '' && `.${url.hostname}`.endsWith(`.${host}`)) || isSubdomain(url, host);
}

function isSubdomain(url: URL, host: string): boolean {
  return host.startsWith('.') && url.hostname.endsWith(host);
}
