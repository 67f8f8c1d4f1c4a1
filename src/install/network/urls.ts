import { InstallError } from '../errors.js';

/** Without the user, password and query, any of which may be a secret. */
export function showUrl(url: URL): string {
  return `${url.protocol}//${url.host}${url.pathname}`;
}

export function isLoopback(url: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(url.hostname);
}

/** With a final slash, so that a relative path is added to it rather than put in the place of its last part. */
export function asFolder(url: URL): URL {
  const folder = new URL(url);
  folder.pathname = url.pathname.replace(/\/?$/, '/');
  return folder;
}

/** A link that the server at `base` answered with. */
export function resolveLink(link: string | undefined, base: URL): URL {
  const url = link !== undefined && URL.canParse(link, base.href) ? new URL(link, base) : undefined;
  if (url?.protocol === 'https:' || url?.protocol === 'http:') return url;
  throw unusableAnswer(base, 'lacks a usable http or https link');
}

export function unusableAnswer(url: URL, fault: string): InstallError {
  return new InstallError(
    `The answer of ${showUrl(url)} ${fault}. Check the address, or tell whoever runs that server.`,
  );
}
