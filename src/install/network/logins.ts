import { unescape } from 'node:querystring';
import { homeDirectory, readText, setting, type Environment } from '../../host/index.js';
import type { Request } from './http.js';

/** The `Authorization` header for the user and password that a URL holds, if it holds any. */
export function loginIn({ username, password }: URL): string | undefined {
  return username === '' && password === '' ? undefined : basic(unescape(username), unescape(password));
}

/** A request for a file, with the login from its URL or else from `.netrc`. */
export function withLogin(url: URL, environment: Environment): Request {
  const authorization = loginIn(url) ?? loginFromNetrc(url, environment);
  return { url, authorization, credentialsAdvice: `Put a login for ${url.hostname} in your .netrc file.` };
}

/**
 * The format is only pairs of words, which takes fewer lines to read than to adapt a library for.
 * A `default` entry is not used: the configuration chooses the host, and could send that password anywhere.
 */
function loginFromNetrc(url: URL, environment: Environment): string | undefined {
  const usual = `${homeDirectory(environment)}/${process.platform === 'win32' ? '_netrc' : '.netrc'}`;
  const text = readText(setting(environment, 'NETRC') ?? usual)?.replace(/^[ \t]*#.*/gm, '') ?? '';
  const entries: Map<string, string>[] = [];
  for (const [, name = 'default', value = ''] of text.matchAll(
    /(?<!\S)(?:default(?!\S)|(machine|login|password)\s+(\S+))/g,
  )) {
    if (name === 'machine' || name === 'default') entries.push(new Map());
    entries.at(-1)?.set(name, value);
  }
  const [entry] = [url.host, url.hostname].flatMap((host) => entries.filter((each) => each.get('machine') === host));
  return entry && basic(entry.get('login') ?? '', entry.get('password') ?? '');
}

function basic(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}
