import { parseUrlSource, type UrlSource } from '../../config/index.js';
import { quote } from '../../diagnostics/index.js';
import type { Environment } from '../../host/index.js';
import { ARCHIVE_FORMATS, extractArchive, formatByContent } from '../archives/archive.js';
import type { InstallContext } from '../context.js';
import { InstallError } from '../errors.js';
import type { Request } from '../network/http.js';
import { withLogin } from '../network/logins.js';
import { showUrl, unusableAnswer } from '../network/urls.js';
import type { PackageFolder } from './package.js';

const HASHES_BY_LENGTH = new Map([
  [32, 'md5'],
  [40, 'sha1'],
  [64, 'sha256'],
  [128, 'sha512'],
]);

/** Those that are meant for us, and are not sent. */
export const OWN_PARAMETERS = ['archive', 'checksum'];

/** Whether a request for the source would carry a login, from its URL or from `.netrc`. */
export function takesLogin({ environment }: InstallContext, source: UrlSource): boolean {
  return requestFor(new URL(source.url), environment).authorization !== undefined;
}

/** The format of the archive at an http source, or undefined when it is a page that says where the module is. */
export function archiveFormatOf(source: UrlSource): string | undefined {
  const url = new URL(source.url);
  const named = url.searchParams.get('archive');
  return ARCHIVE_FORMATS.find((format) => (named === null ? url.pathname.endsWith(`.${format}`) : named === format));
}

interface ArchiveDownload {
  readonly source: UrlSource;
  /** Absent when only the content tells. */
  readonly format?: string;
  /** In the place of what the URL or `.netrc` give. */
  readonly authorization?: string;
}

export async function downloadArchive(
  context: InstallContext,
  download: ArchiveDownload,
  { directory, scratch }: PackageFolder,
): Promise<void> {
  const { source, format } = download;
  const checksum = new URL(source.url).searchParams.get('checksum');
  const request = requestFor(withoutParameters(source.url, OWN_PARAMETERS), context.environment);
  const authorization = download.authorization ?? request.authorization;
  const wanted = checksum === null ? undefined : parseChecksum(checksum);
  const label = showUrl(request.url);
  const archive = await context.http.download(
    { ...request, authorization },
    { scratch, label, algorithm: wanted?.algorithm },
  );
  if (wanted && wanted.digest !== archive.digest) {
    throw new InstallError(
      'The archive does not match the checksum in its address. Find out why it changed before you trust it.',
    );
  }
  await extractArchive(archive, format ?? (await formatByContent(archive.file)), directory);
}

/** Asks a page where its module is. */
export async function followPage(context: InstallContext, source: UrlSource): Promise<UrlSource> {
  const url = new URL(source.url);
  url.search += `${url.search === '' ? '' : '&'}terraform-get=1`;
  const answer = await context.http.getExisting(requestFor(url, context.environment));
  const tag = /<meta\s[^<>]*name=["']?terraform-get\b[^<>]*>/i.exec(answer.body.toString())?.[0] ?? '';
  const content = /content=["']([^"']*)/i.exec(tag)?.[1]?.replaceAll('&amp;', '&');
  return parseLocation(answer.headers['x-terraform-get']?.toString() ?? content, answer.url);
}

/** The place that a registry or a page names for a module. */
export function parseLocation(location: string | undefined, base: URL): UrlSource {
  if (location === undefined) throw unusableAnswer(base, 'is no archive, and does not say where the module is');
  const isRelative = /^\.{0,2}\//.test(location) && URL.canParse(location, base.href);
  const source = parseUrlSource(isRelative ? new URL(location, base).href : location);
  if (source.kind === 'problem') throw unusableAnswer(base, 'names a place that is no module source');
  return source;
}

/** Leaves the other parameters byte for byte, since a signature may cover them. */
function withoutParameters(text: string, names: readonly string[]): URL {
  const url = new URL(text);
  url.search = url.search
    .slice(1)
    .split('&')
    .filter((pair) => !names.includes(pair.split('=')[0] ?? ''))
    .join('&');
  return url;
}

function parseChecksum(checksum: string): { algorithm: string; digest: string } {
  const digest = checksum.slice(checksum.indexOf(':') + 1).toLowerCase();
  const algorithm = /^[0-9a-f]+$/.test(digest) ? HASHES_BY_LENGTH.get(digest.length) : undefined;
  if (algorithm !== undefined) return { algorithm, digest };
  throw new InstallError(`${quote(checksum)} is not a checksum. Write it as "sha256:" and its digits.`);
}

function requestFor(url: URL, environment: Environment): Request {
  if (!/^https?:$/.test(url.protocol)) {
    throw new InstallError('An http source needs an http:// or https:// URL. Correct it.');
  }
  return withLogin(url, environment);
}
