import type { UrlSource } from '../../config/index.js';
import { quote } from '../../diagnostics/index.js';
import { joinSteps, type CachedFolder } from '../../host/index.js';
import type { InstallContext } from '../context.js';
import { InstallError, unsupportedMethod } from '../errors.js';
import { GitPackage } from './git-package.js';
import { archiveFormatOf, downloadArchive, followPage } from './http-package.js';
import type { ModulePackage } from './package.js';

const MOST_HOPS = 10;

/** Nothing tells whether it took credentials to get these, so they are all kept as private. */
export function fetchUrlPackage(context: InstallContext, source: UrlSource): Promise<ModulePackage> {
  return source.kind === 'git' ? fetchCommit(context, source) : fetchArchive(context, source);
}

async function fetchCommit(context: InstallContext, source: UrlSource): Promise<ModulePackage> {
  const repository = new GitPackage(context, source);
  const { commit, outdated } = await repository.resolve();
  const { directory, note } = await context.thisRun.folder('private', `git ${repository.url} ${commit}`, (target) => {
    context.onProgress?.(`Fetching ${source.display}`);
    return repository.checkOut(commit, target);
  });
  return { directory, subdirectory: '', version: note, outdated };
}

/** What a URL serves may change, unless a checksum pins it. So it is kept by its content, and looked up as a branch is. */
async function fetchArchive(context: InstallContext, source: UrlSource): Promise<ModulePackage> {
  const { cache, lookups } = context;
  let downloaded: CachedFolder | undefined;
  const download = async (): Promise<CachedFolder> =>
    (downloaded ??= await cache.addFolder('private', (target, scratch) =>
      downloadPackage(context, source, target, scratch),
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
  const { directory, note } = downloaded ?? (await cache.readFolder('private', key)) ?? (await download());
  return { directory, subdirectory: note, version: undefined, outdated };
}

/** Fills `directory` from a git or http source, following pages that redirect to it. Gives the subdirectory that they name. */
export async function downloadPackage(
  context: InstallContext,
  first: UrlSource,
  directory: string,
  scratch: string,
): Promise<string> {
  let source = first;
  let subdirectory = '';
  for (let hops = 0; hops <= MOST_HOPS; hops++) {
    if (source.kind === 'other') throw unsupportedMethod(source.method);
    if (source.kind === 'git') {
      const repository = new GitPackage(context, source);
      await repository.checkOut((await repository.resolve()).commit, directory);
      return subdirectory;
    }
    const format = archiveFormatOf(source);
    if (format !== undefined) {
      await downloadArchive(context, { source, format }, directory, scratch);
      return subdirectory;
    }
    source = await followPage(context, source);
    subdirectory = joinSteps(source.subdirectory, subdirectory);
  }
  throw new InstallError(
    `The pages at ${quote(first.display)} point on without end. Name the archive or repository itself.`,
  );
}
