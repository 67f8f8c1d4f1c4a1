import { OPENTOFU, TERRAFORM } from '../../config/index.js';
import { InstallError } from '../errors.js';
import { OnceForAllRoots } from '../memo.js';
import { tokenVariable, type CliConfig } from '../settings/cli-config.js';
import type { Http, Request } from './http.js';
import type { JsonAnswer } from './json-answer.js';
import { asFolder, resolveLink } from './urls.js';

type Service = 'providers.v1' | 'modules.v1';

const PUBLIC_HOSTS = new Set([TERRAFORM.registryHost, OPENTOFU.registryHost]);

/** Finds the services of registry hosts, and gives each host its own token. */
export class Registries {
  readonly #http: Http;
  readonly #cliConfig: CliConfig;
  readonly #documents = new OnceForAllRoots<Promise<JsonAnswer | undefined>>();

  constructor(http: Http, cliConfig: CliConfig) {
    this.#http = http;
    this.#cliConfig = cliConfig;
  }

  /** Whether anyone may have what this host gives us. */
  isPublic(host: string): boolean {
    return PUBLIC_HOSTS.has(host) && !this.hasToken(host);
  }

  hasToken(host: string): boolean {
    return this.#cliConfig.tokenFor(host) !== undefined;
  }

  /** Names a host in cache keys, so that one which the CLI configuration redirects shares no entry with the real one. */
  identify(host: string, service: Service): string {
    return `${host} ${this.#cliConfig.servicesOf(host)?.get(service) ?? ''}`;
  }

  /** A request for `path` below one of the host's services. */
  async request(host: string, service: Service, path: string): Promise<Request> {
    return this.withToken(host, new URL(path, await this.#discover(host, service)));
  }

  withToken(host: string, url: URL): Request {
    const token = this.#cliConfig.tokenFor(host)?.trim();
    const places = `${tokenVariable(host)}, or in a credentials block of the CLI configuration`;
    if (token === undefined) return { url, credentialsAdvice: `Put a token for ${host} in ${places}.` };
    return { url, authorization: `Bearer ${token}`, credentialsAdvice: `Check the token for ${host} in ${places}.` };
  }

  async #discover(host: string, service: Service): Promise<URL> {
    if (!URL.canParse(`https://${host}`)) throw new InstallError(`${host} is not a host name. Correct the address.`);
    const url = new URL(`https://${host}/.well-known/terraform.json`);
    const configured = this.#cliConfig.servicesOf(host);
    const document = configured
      ? undefined
      : await this.#documents.get(host, () => this.#http.getJson(this.withToken(host, url)));
    const base = configured?.get(service) ?? document?.text(service);
    if (base !== undefined) return asFolder(resolveLink(base, document?.url ?? url));
    const kind = service === 'providers.v1' ? 'provider' : 'module';
    throw new InstallError(`${host} offers no ${kind} registry. Check the host's name in the source address.`);
  }
}
