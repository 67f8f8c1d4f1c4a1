import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { UrlSource } from '../../config/index.js';
import { quote } from '../../diagnostics/index.js';
import type { InstallContext } from '../context.js';
import { InstallError, unsupportedMethod } from '../errors.js';
import { GitPackage } from './git-package.js';
import { archiveFormatOf, downloadArchive, followPage } from './http-package.js';
import type { ModulePackage } from './package.js';

const MOST_HOPS = 10;

/** Nothing tells whether it took credentials to get these, so they are all kept as private. */
export async function fetchUrlPackage(context: InstallContext, source: UrlSource): Promise<ModulePackage> {
  const { cache, lookups, onProgress } = context;
  if (source.kind === 'git') {
    const repository = new GitPackage(context, source);
    const commit = await repository.resolve();
    const { directory, note } = await cache.folder('private', `git ${repository.url} ${commit}`, (target) => {
      onProgress?.(`Fetching ${source.display}`);
      return repository.checkOut(commit, target);
    });
    return { directory, subdirectory: '', version: note };
  }
  // What a URL serves may change, unless a checksum pins it. So each download is an edition that lasts a short time.
  const moves = !new URL(source.url).searchParams.has('checksum');
  const edition = await lookups.get({
    area: 'private',
    key: `edition ${source.address}`,
    moves,
    ask: () => Promise.resolve(randomUUID()),
  });
  const { directory, note } = await cache.folder('private', `${source.address} ${edition ?? ''}`, (target, scratch) =>
    downloadPackage(context, source, target, scratch),
  );
  return { directory, subdirectory: note, version: undefined };
}

/** Fills `directory` from a git or http source, following pages that point on. Gives the subdirectory that they name. */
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
      await repository.checkOut(await repository.resolve(), directory);
      return subdirectory;
    }
    const format = archiveFormatOf(source);
    if (format !== undefined) {
      await downloadArchive(context, { source, format }, directory, scratch);
      return subdirectory;
    }
    source = await followPage(context, source);
    subdirectory = posix.join(source.subdirectory, subdirectory);
  }
  throw new InstallError(
    `The pages at ${quote(first.display)} point on without end. Name the archive or repository itself.`,
  );
}
