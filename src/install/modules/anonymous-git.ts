/**
 * A package may go into a cache that others read only if anyone could have fetched it. git finds credentials in many
 * places: helpers, headers, cookies, client certificates, `.netrc`, rewritten URLs, ssh. To switch each off would prove
 * nothing, so an anonymous git starts with no settings and an empty home. It is given only what is listed here, and speaks
 * only HTTP, also for submodules.
 */
import { devNull } from 'node:os';
import type { Environment } from '../../host/index.js';

const HARMLESS_VARIABLE =
  /^(?:PATH|PATHEXT|SYSTEMROOT|TMPDIR|TE?MP|LD_LIBRARY_PATH|(?:HTTPS?|ALL|NO)_PROXY|SSL_CERT_(?:FILE|DIR)|CURL_CA_BUNDLE|GIT_(?:EXEC_PATH|SSL_CAINFO|SSL_CAPATH|SSL_NO_VERIFY|LFS_SKIP_SMUDGE))$/i;
/** How to reach a server and whom to trust, and what decides the bytes that are checked out. */
const HARMLESS_SETTING =
  /^(?:http\.(?:.*\.)?(?:proxy|sslcainfo|sslcapath|sslverify|sslbackend|version)|filter\.lfs\.\w+|core\.(?:autocrlf|eol|symlinks))$/;

/** `settings` is the output of `git config --list --null`, and `home` is an empty folder. */
export function anonymousEnvironment(own: Environment, settings: string, home: string): Environment {
  const kept = Array.from(settings.matchAll(/([^\0\n]+)\n([^\0]*)/g), ([, key = '', value]) => [key, value] as const)
    .filter(([key]) => HARMLESS_SETTING.test(key))
    // Otherwise git offers the user's Kerberos ticket or Windows login.
    .concat([['http.emptyAuth', 'false']]);
  const allowed = own.GIT_ALLOW_PROTOCOL?.split(':');
  return {
    ...Object.fromEntries(Object.entries(own).filter(([name]) => HARMLESS_VARIABLE.test(name))),
    ...Object.fromEntries(kept.map(([key], at) => [`GIT_CONFIG_KEY_${at}`, key])),
    ...Object.fromEntries(kept.map(([, value], at) => [`GIT_CONFIG_VALUE_${at}`, value])),
    GIT_CONFIG_COUNT: String(kept.length),
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ALLOW_PROTOCOL: ['https', 'http'].filter((protocol) => allowed?.includes(protocol) ?? true).join(':') || 'none',
    HOME: home,
    USERPROFILE: home,
    NETRC: devNull,
  };
}

/**
 * Where a stranger would look for a repository. Undefined if its URL holds a secret, or if the user's settings lead to
 * another place (`rewritten`), since a mirror may serve private repositories to whoever can reach it.
 */
export function anonymousUrl(written: string, rewritten: string, githubHost: string): string | undefined {
  const overHttps = (url: string): string =>
    url
      .replace(`ssh://git@${githubHost}/`, `https://${githubHost}/`)
      .replace(`git@${githubHost}:`, `https://${githubHost}/`);
  const url = overHttps(written);
  const isSamePlace = overHttps(rewritten).replace(/(?<=:\/\/)[^/]*@/, '') === url;
  return isSamePlace && /^https?:\/\/[^@?#]+$/.test(url) ? url : undefined;
}
