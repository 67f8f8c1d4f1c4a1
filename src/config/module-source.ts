import { quote } from '../diagnostics/index.js';
import { joinSteps } from '../host/index.js';
import { normaliseHost } from './provider-address.js';

interface LocalSource {
  readonly kind: 'local';
  /** Relative to the calling module, with forward slashes. */
  readonly path: string;
}

interface PackagedSource {
  /** Names the package, without the subdirectory. It may hold a password or a key: never show it. */
  readonly address: string;
  /** Inside the package; empty for its top. */
  readonly subdirectory: string;
  /** The source without anything that may be secret, for messages. */
  readonly display: string;
}

export interface RegistrySource extends PackagedSource {
  readonly kind: 'registry';
  readonly host: string;
  /** `NAMESPACE/NAME/SYSTEM`. */
  readonly path: string;
}

export interface UrlSource extends PackagedSource {
  /** `other` is a method that tfwalk does not download with. */
  readonly kind: 'git' | 'http' | 'other';
  /** What stood before `::`, or else the URL's scheme. */
  readonly method: string;
  /** With its query. */
  readonly url: string;
}

export type RemoteSource = RegistrySource | UrlSource;
export type ModuleSource = LocalSource | RemoteSource;

/** For a diagnostic titled "Invalid module source address". */
interface MalformedSource {
  readonly kind: 'problem';
  readonly detail: string;
}

const LOCAL_PREFIX = /^\.\.?[/\\]/;
const FORCED_METHOD = /^([A-Za-z0-9]+)::(.+)$/s;
const REGISTRY_NAME = '[0-9A-Za-z](?:[\\w-]{0,62}[0-9A-Za-z])?';
const REGISTRY_ADDRESS = new RegExp(`^(?:([^/]+)/)?(${REGISTRY_NAME}/${REGISTRY_NAME}/[0-9a-z]{1,64})$`);
const GIT_HOSTS = new Set(['github.com', 'bitbucket.org']);
const SCP_ADDRESS = /^git@([^:/]+):\/?(.+)$/;

export function parseModuleSource(text: string, registryHost: string): ModuleSource | MalformedSource {
  if (LOCAL_PREFIX.test(text)) return { kind: 'local', path: joinSteps(text.replaceAll('\\', '/')) };
  return parseRegistrySource(text, registryHost) ?? parseUrlSource(text);
}

function parseRegistrySource(text: string, registryHost: string): RegistrySource | undefined {
  const { location, subdirectory } = splitSubdirectory(text);
  const [, givenHost = registryHost, path] = REGISTRY_ADDRESS.exec(location) ?? [];
  const host = normaliseHost(givenHost);
  if (path === undefined || !host?.includes('.') || GIT_HOSTS.has(host) || leavesPackage(subdirectory)) {
    return undefined;
  }
  return { kind: 'registry', host, path, address: `${host}/${path}`, subdirectory, display: text };
}

/** Reads what is neither local nor a registry address, such as the location that a registry answers with. */
export function parseUrlSource(text: string): UrlSource | MalformedSource {
  const [, forced, rest = text] = FORCED_METHOD.exec(text) ?? [];
  const { location, subdirectory: given } = splitSubdirectory(rest);
  const expanded = expandShorthand(location);
  const display = withoutSecrets(text);
  if (!expanded || !URL.canParse(expanded.url)) return { kind: 'problem', detail: describeUnknownSource(display) };
  const subdirectory = cleanPath(joinSteps(expanded.subdirectory ?? '', given));
  if (leavesPackage(subdirectory)) {
    return { kind: 'problem', detail: `The folder ${quote(subdirectory)} after "//" must lie inside the package.` };
  }
  const { url } = expanded;
  const method = forced ?? expanded.method ?? new URL(url).protocol.slice(0, -1);
  const kind = method === 'git' ? 'git' : method === 'http' || method === 'https' ? 'http' : 'other';
  return { kind, method, url, address: `${method}::${url}`, subdirectory, display };
}

function describeUnknownSource(display: string): string {
  const isPath = /^[\w.-]+(?:\/[\w.-]+)*\/?$/.test(display) && !GIT_HOSTS.has(display.split('/')[0] ?? '');
  const local = /^\.\.?$/.test(display) ? `${display}/` : `./${display}`;
  const advice = isPath
    ? `For a folder beside this module, write ${quote(local)}.`
    : 'Write "./folder", "namespace/name/system", "github.com/owner/repository", or a URL such as "git::https://host/repository.git".';
  return `${quote(display)} is not a local path, a registry address or a URL. ${advice}`;
}

/** The subdirectory follows the first `//` that is not the scheme's. The query stays with the package. */
function splitSubdirectory(text: string): { location: string; subdirectory: string } {
  const { path, query } = splitQuery(text);
  const scheme = path.indexOf('://');
  const at = path.indexOf('//', scheme < 0 ? 0 : scheme + '://'.length);
  if (at < 0) return { location: text, subdirectory: '' };
  return { location: path.slice(0, at) + query, subdirectory: cleanPath(path.slice(at + '//'.length)) };
}

function splitQuery(text: string): { path: string; query: string } {
  const at = text.indexOf('?');
  return at < 0 ? { path: text, query: '' } : { path: text.slice(0, at), query: text.slice(at) };
}

function cleanPath(path: string): string {
  const clean = joinSteps(path.replaceAll('\\', '/').replace(/^\/+/, '')).replace(/\/$/, '');
  return clean === '.' ? '' : clean;
}

function leavesPackage(subdirectory: string): boolean {
  return subdirectory === '..' || subdirectory.startsWith('../');
}

function expandShorthand(location: string): { url: string; method?: string; subdirectory?: string } | undefined {
  const { path, query } = splitQuery(location);
  const [host = '', owner, repository, ...folders] = path.split('/');
  if (GIT_HOSTS.has(host)) {
    if (!owner || !repository) return undefined;
    const url = `https://${host}/${owner}/${repository.replace(/\.git$/, '')}.git${query}`;
    return { url, method: 'git', subdirectory: folders.join('/') };
  }
  if (SCP_ADDRESS.test(path)) return { url: path.replace(SCP_ADDRESS, 'ssh://git@$1/$2') + query, method: 'git' };
  if (/^[A-Za-z][\w+.-]*:/.test(path) && !/^[A-Za-z]:[\\/]/.test(path)) return { url: location };
  if (host.endsWith('.amazonaws.com')) return { url: `https://${location}`, method: 's3' };
  if (host.endsWith('.googleapis.com')) return { url: `https://${location}`, method: 'gcs' };
  if (/^(?:\/|[A-Za-z]:)/.test(path)) return { url: `file:///${location.replace(/^\//, '').replaceAll('\\', '/')}` };
  return undefined;
}

/** Drops the user and password, and all of the query but `ref`: keys, tokens and signatures travel there. */
function withoutSecrets(text: string): string {
  const { path, query } = splitQuery(text);
  const ref = /[?&](ref=[^&]*)/.exec(query)?.[1];
  return path.replace(/:\/\/(?!git@)[^/]*@/, '://') + (ref === undefined ? '' : `?${ref}`);
}
