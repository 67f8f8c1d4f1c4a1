import type { UrlSource } from '../../config/index.js';
import { quote } from '../../diagnostics/index.js';
import { joinSteps, type CachedFolder } from '../../host/index.js';
import type { InstallContext } from '../context.js';
import { InstallError, unsupportedMethod } from '../errors.js';
import { GitPackage } from './git-package.js';
import { archiveFormatOf, downloadArchive, followPage, OWN_PARAMETERS, takesLogin } from './http-package.js';
import type { Filled, ModulePackage, PackageFolder } from './package.js';

const MOST_HOPS = 10;

export function fetchUrlPackage(context: InstallContext, source: UrlSource): Promise<ModulePackage> {
  return source.kind === 'git' ? fetchCommit(context, source) : fetchArchive(context, source);
}

async function fetchCommit(context: InstallContext, source: UrlSource): Promise<ModulePackage> {
  const repository = new GitPackage(context, source);
  const { commit, outdated } = await repository.resolve();
  const key = `git ${repository.url} ${commit}`;
  const { directory, note } = await context.thisRun.folder('modules', key, (target, scratch) => {
    context.onProgress?.(`Fetching ${source.display}`);
    return repository.checkOut(commit, { directory: target, scratch, mayBeShared: true });
  });
  return { directory, subdirectory: '', version: note, outdated };
}

/** What a URL serves may change, unless a checksum pins it. So it is kept by its content, and looked up as a branch is. */
async function fetchArchive(context: InstallContext, source: UrlSource): Promise<ModulePackage> {
  const { cache, lookups } = context;
  let downloaded: CachedFolder | undefined;
  const download = async (): Promise<CachedFolder> =>
    (downloaded ??= await cache.addFolder('modules', (directory, scratch) =>
      downloadPackage(context, source, { directory, scratch, mayBeShared: !hasForeignQuery(source) }),
    ));
  const lookup = {
    area: 'private',
    key: `content of ${source.address}`,
    mayChange: !new URL(source.url).searchParams.has('checksum'),
    ask: async () => (await download()).key,
  } as const;
  const { answer: key = '', outdated } = lookup.mayChange
    ? await lookups.latest(lookup)
    : { answer: await lookups.get(lookup) };
  const { directory, note } = downloaded ?? (await cache.readFolder('modules', key)) ?? (await download());
  return { directory, subdirectory: note, version: undefined, outdated };
}

/** Such as a token or a signature. */
function hasForeignQuery({ url }: UrlSource): boolean {
  return [...new URL(url).searchParams.keys()].some((name) => !OWN_PARAMETERS.includes(name));
}

/** Fills a folder from a git or http source, following pages that redirect to it. The note is the subdirectory that they name. */
export async function downloadPackage(
  context: InstallContext,
  first: UrlSource,
  folder: PackageFolder,
): Promise<Filled> {
  let source = first;
  let note = '';
  let { mayBeShared } = folder;
  for (let hops = 0; hops <= MOST_HOPS; hops++) {
    if (source.kind === 'other') throw unsupportedMethod(source.method);
    if (source.kind === 'git') {
      const repository = new GitPackage(context, source);
      const { commit } = await repository.resolve();
      return { ...(await repository.checkOut(commit, { ...folder, mayBeShared })), note };
    }
    mayBeShared &&= !takesLogin(context, source);
    const format = archiveFormatOf(source);
    if (format !== undefined) {
      await downloadArchive(context, { source, format }, folder);
      return { note, isPrivate: !mayBeShared };
    }
    source = await followPage(context, source);
    note = joinSteps(source.subdirectory, note);
  }
  throw new InstallError(
    `The pages at ${quote(first.display)} point on without end. Name the archive or repository itself.`,
  );
}
