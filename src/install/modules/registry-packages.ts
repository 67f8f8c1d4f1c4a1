import {
  newestAllowed,
  parseConstraints,
  parseVersion,
  type ModuleRequest,
  type RegistrySource,
} from '../../config/index.js';
import { joinSteps, type CacheArea } from '../../host/index.js';
import type { InstallContext } from '../context.js';
import { OfflineError } from '../errors.js';
import { fieldAt, parseJson, textAt } from '../json.js';
import type { Lookup } from '../lookups.js';
import * as messages from '../messages.js';
import { DiagnosticError } from '../problems.js';
import type { Filled, ModulePackage, PackageFolder } from './package.js';

function areaOf({ registries }: InstallContext, source: RegistrySource): CacheArea {
  return registries.isPublic(source.host) ? 'modules' : 'private';
}

function keyOf({ registries }: InstallContext, source: RegistrySource, subject: string): string {
  return `module ${registries.identify(source.host, 'modules.v1')} ${source.path} ${subject}`;
}

export function versionsLookup(context: InstallContext, source: RegistrySource): Lookup<string[]> {
  const ask = async (): Promise<string[] | undefined> => {
    const answer = await context.http.getJson(
      await context.registries.request(source.host, 'modules.v1', `${source.path}/versions`),
    );
    return answer?.texts(['modules', '0', 'versions'], 'version').map(inFull);
  };
  return { area: areaOf(context, source), key: keyOf(context, source, 'versions'), mayChange: true, ask };
}

/** A registry may list `v1.0.0` or `1.0`, but the reference tools ask it for `1.0.0`. */
function inFull(listed: string): string {
  const version = parseVersion(listed);
  if (!version) return listed;
  const [major = 0, minor = 0, patch = 0, ...more] = version.numbers;
  const prerelease = version.prerelease === '' ? '' : `-${version.prerelease}`;
  return [major, minor, patch, ...more].join('.') + prerelease + (/\+.*/.exec(listed)?.[0] ?? '');
}

export async function chooseVersion(
  context: InstallContext,
  source: RegistrySource,
  { constraint, range }: ModuleRequest,
): Promise<string> {
  const constraints = constraint === undefined ? [] : parseConstraints(constraint, 'module');
  const newestOf = (versions: readonly string[]): string | undefined =>
    constraints && newestAllowed(versions, constraints);
  // No new release can change the choice of an exact version, so a list of any age will do.
  const mayChange = !constraints?.some(({ operator }) => operator === '=');
  const versions = await context.lookups.get(
    { ...versionsLookup(context, source), mayChange },
    (list) => newestOf(list) !== undefined,
  );
  if (!versions) throw new DiagnosticError(messages.moduleNotFound(source, range));
  const newest = newestOf(versions);
  if (newest !== undefined) return newest;
  if (context.offline) throw new OfflineError();
  throw new DiagnosticError(messages.noModuleVersion(source, constraint, newestAllowed(versions, []), range));
}

export async function fetchRegistryPackage(
  context: InstallContext,
  source: RegistrySource,
  version: string,
): Promise<ModulePackage> {
  const area = areaOf(context, source);
  const { directory, note } = await context.thisRun.folder(area, keyOf(context, source, version), (target, scratch) => {
    context.onProgress?.(`Fetching ${source.path} ${version}`);
    return download(context, source, version, { directory: target, scratch, mayBeShared: area === 'modules' });
  });
  return { directory, subdirectory: note, version };
}

/** The note is the subdirectory that the registry names. */
async function download(
  context: InstallContext,
  source: RegistrySource,
  version: string,
  folder: PackageFolder,
): Promise<Filled> {
  const request = await context.registries.request(source.host, 'modules.v1', `${source.path}/${version}/download`);
  const answer = await context.http.getExisting(request);
  const [{ downloadArchive, parseLocation, takesLogin }, { downloadPackage }] = await Promise.all([
    import('./http-package.js'),
    import('./url-packages.js'),
  ]);
  const json = parseJson(answer.body.toString());
  const location = parseLocation(textAt(json, 'location') ?? answer.headers['x-terraform-get']?.toString(), answer.url);
  // With this field, OpenTofu's protocol makes the location an archive of any name, and lets it ask for the registry's token.
  const wantsToken = fieldAt(json, 'use_registry_credentials');
  if (wantsToken === undefined || location.kind !== 'http') {
    const filled = await downloadPackage(context, location, folder);
    return { ...filled, note: joinSteps(filled.note, location.subdirectory) };
  }
  const isSameOrigin = new URL(location.url).origin === request.url.origin;
  const authorization = wantsToken === true && isSameOrigin ? request.authorization : undefined;
  await downloadArchive(context, { source: location, authorization }, folder);
  return { note: location.subdirectory, isPrivate: !folder.mayBeShared || takesLogin(context, location) };
}
