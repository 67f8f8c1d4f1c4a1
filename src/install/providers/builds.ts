import { statSync } from 'node:fs';
import type { ProviderAddress } from '../../config/index.js';
import { isWithin, namesIn, realPath, statOf, sha256 } from '../../host/index.js';
import type { ReceivedArchive } from '../archives/received.js';
import type { InstallContext } from '../context.js';
import { InstallError } from '../errors.js';
import type { OfferedPackage } from './source.js';

/** A zip that holds a plugin. */
interface Zip extends Pick<OfferedPackage, 'buildId' | 'insideCheckout' | 'promisedHashes'> {
  readonly label: string;
  /** Absent for a download. */
  readonly path?: string;
  /** Reads the zip, which it may download into `scratch`. */
  obtain(scratch: string): Promise<ReceivedArchive>;
  /** Throws unless the true hashes are those that the source promised. */
  verify?(hashes: readonly string[]): void;
}

interface Unpacked {
  /** The plugin. */
  readonly file: string;
  readonly hashes: readonly string[];
}

export function buildIdOf(...facts: readonly (string | number)[]): string {
  return sha256(JSON.stringify(facts));
}

export function labelOf(provider: ProviderAddress, version: string): string {
  return `${provider.namespace}/${provider.type} ${version}`;
}

/** Its path keeps a file that was planted in a checkout from ever sharing an id with a real plugin. */
export function identifyLocalFile(
  context: InstallContext,
  file: string,
): Pick<OfferedPackage, 'buildId' | 'insideCheckout'> {
  const { size, mtimeMs } = statSync(file);
  const real = realPath(file) ?? file;
  const checkout = context.repositoryDirectory;
  // A link in the checkout counts too: it can name any program on the machine.
  const insideCheckout = isWithin(checkout, file) || isWithin(realPath(checkout) ?? checkout, real);
  return { buildId: buildIdOf('file', real, size, mtimeMs), insideCheckout };
}

function findExecutable(directory: string, provider: ProviderAddress): string | undefined {
  const prefix = `terraform-provider-${provider.type}`;
  return namesIn(directory)
    .filter((name) => name.startsWith(prefix) && /^(?:$|[_.])/.test(name.slice(prefix.length)))
    .map((name) => `${directory}/${name}`)
    .find((file) => statOf(file)?.isFile());
}

/** A plugin that runs where it lies. Undefined when the folder holds none. */
export function unpackedBuild(
  context: InstallContext,
  provider: ProviderAddress,
  directory: string,
): OfferedPackage | undefined {
  const file = findExecutable(directory, provider);
  if (file === undefined) return undefined;
  let hashes: Promise<string[]> | undefined;
  return {
    ...identifyLocalFile(context, file),
    paths: [file],
    isPacked: false,
    promisedHashes: [],
    hashes: () => (hashes ??= context.cache.hashOfFolder(directory).then((hash) => [hash])),
    executable: () => Promise.resolve(file),
  };
}

/** A plugin that is unpacked into the cache when it is first needed. Its hashes outlive it there. */
export function packedBuild(context: InstallContext, provider: ProviderAddress, zip: Zip): OfferedPackage {
  const hashesKey = `hashes ${zip.buildId}`;
  const remembered = (): string | undefined => context.cache.read('releases', hashesKey)?.toString();
  let unpacking: Promise<Unpacked> | undefined;
  const unpackOnce = (): Promise<Unpacked> =>
    (unpacking ??= unpack(context, provider, zip).then((unpacked) => {
      const text = unpacked.hashes.join(' ');
      if (remembered() !== text) context.cache.write('releases', hashesKey, text);
      return unpacked;
    }));
  return {
    buildId: zip.buildId,
    insideCheckout: zip.insideCheckout || isWithin(context.repositoryDirectory, context.cache.directory),
    paths: [`${context.cache.directory}/plugins`, ...(zip.path === undefined ? [] : [zip.path])],
    isPacked: true,
    promisedHashes: zip.promisedHashes,
    hashes: async () => remembered()?.split(' ') ?? (await unpackOnce()).hashes,
    executable: async () => (await unpackOnce()).file,
  };
}

async function unpack(context: InstallContext, provider: ProviderAddress, zip: Zip): Promise<Unpacked> {
  const folder = await context.thisRun.folder('plugins', zip.buildId, async (directory, scratch) => {
    const archive = await zip.obtain(scratch);
    context.onProgress?.(`Unpacking ${zip.label}`);
    const { extractArchive } = await import('../archives/archive.js');
    const [note, hash] = [`zh:${archive.digest}`, await extractArchive(archive, 'zip', directory)];
    zip.verify?.([note, hash]);
    return { note, hash };
  });
  const file = findExecutable(folder.directory, provider);
  if (file !== undefined) return { file, hashes: [folder.note, folder.hash] };
  throw new InstallError(`The package holds no terraform-provider-${provider.type} program. Tell its publisher.`);
}
