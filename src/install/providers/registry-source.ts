import { OPENTOFU, type ProviderAddress } from '../../config/index.js';
import { PLATFORM } from '../../host/index.js';
import type { InstallContext } from '../context.js';
import { InstallError, ProtocolError } from '../errors.js';
import type { Lookup } from '../lookups.js';
import { OnceForAllRoots } from '../memo.js';
import type { Request } from '../network/http.js';
import type { JsonAnswer } from '../network/json-answer.js';
import { withLogin } from '../network/logins.js';
import { resolveLink, unusableAnswer } from '../network/urls.js';
import { buildIdOf, labelOf, packedBuild } from './builds.js';
import type { OfferedPackage, ProviderSource } from './source.js';

const SPOKEN_PROTOCOL = /^[56](?:\.|$)/;

/** The registry's answer on one package. Its links may be signed and short-lived, so only `shasum` is stored. */
interface Release {
  readonly answer: JsonAnswer;
  readonly shasum: string;
}

/** The registry that a provider's address names. */
export class ProviderRegistry implements ProviderSource {
  readonly description: string;
  readonly #host: string;
  readonly #context: InstallContext;
  readonly #releases = new OnceForAllRoots<Promise<Release | undefined>>();

  /** `host` is the one in the address, unless that only stands for another. */
  constructor(context: InstallContext, host: string, isNamed: boolean) {
    this.description = isNamed ? 'its registry' : `the registry ${host}`;
    this.#host = host;
    this.#context = context;
  }

  async versions(provider: ProviderAddress, suffices?: (versions: readonly string[]) => boolean): Promise<string[]> {
    const lookup = this.#lookup(provider, 'versions', true, async () => {
      return (await this.#get(provider, 'versions'))?.texts(['versions'], 'version');
    });
    return (await this.#context.lookups.get(lookup, suffices)) ?? [];
  }

  async findBuild(provider: ProviderAddress, version: string): Promise<OfferedPackage | undefined> {
    const { lookups, http } = this.#context;
    const ask = async (): Promise<string | undefined> => (await this.#release(provider, version))?.shasum;
    const lookup = this.#lookup(provider, `${version} ${PLATFORM}`, false, ask);
    const shasum = await lookups.get(lookup);
    if (shasum === undefined) return undefined;
    const label = labelOf(provider, version);
    return packedBuild(this.#context, provider, {
      buildId: buildIdOf('registry', provider.address, version, shasum),
      insideCheckout: false,
      label,
      promisedHashes: [`zh:${shasum}`],
      obtain: async (scratch) => {
        const release = await this.#release(provider, version);
        if (!release || (await lookups.ask(lookup)) !== shasum) throw changedRelease(label);
        const request = this.#requestFor(release, 'download_url');
        // Both are waited for, since the scratch folder goes as soon as this fails.
        const [signature, download] = await Promise.allSettled([
          this.#verifySignature(provider, release),
          http.download(request, { scratch, label }),
        ]);
        if (signature.status === 'rejected') throw signature.reason;
        if (download.status === 'rejected') throw download.reason;
        if (download.value.digest === shasum) return download.value;
        throw untrusted('The download does not match the checksum that the registry gives.');
      },
    });
  }

  #release(provider: ProviderAddress, version: string): Promise<Release | undefined> {
    return this.#releases.get(`${provider.address} ${version}`, async () => {
      const answer = await this.#get(provider, `${version}/download/${PLATFORM.replace('_', '/')}`);
      if (!answer) return undefined;
      const protocols = answer.optionalTexts(['protocols']);
      if (protocols.length > 0 && !protocols.some((protocol) => SPOKEN_PROTOCOL.test(protocol))) {
        throw new ProtocolError(`Version ${version} speaks neither plugin protocol 5 nor 6. Choose another version.`);
      }
      const shasum = answer.text('shasum')?.toLowerCase() ?? '';
      if (!/^[0-9a-f]{64}$/.test(shasum)) throw unusableAnswer(answer.url, 'has no SHA-256 checksum');
      return { answer, shasum };
    });
  }

  /** The checksum must stand in the list of checksums, and the list be signed by a key that the registry names. */
  async #verifySignature(provider: ProviderAddress, release: Release): Promise<void> {
    const keys = release.answer.optionalTexts(['signing_keys', 'gpg_public_keys'], 'ascii_armor');
    // OpenTofu's registry has no key for many publishers, and OpenTofu installs their packages all the same.
    const mayBeUnsigned =
      provider.host === OPENTOFU.registryHost && this.#context.environment.OPENTOFU_ENFORCE_GPG_VALIDATION !== 'true';
    const sums = await this.#fetchLinked(release, 'shasums_url');
    const filename = release.answer.text('filename');
    const lines = sums
      .toString()
      .split('\n')
      .map((line) => line.trim().split(/\s+/));
    if (!lines.some(([sum, name]) => sum?.toLowerCase() === release.shasum && name === filename)) {
      throw untrusted("The checksum that the registry gives is not in the publisher's list of checksums.");
    }
    if (keys.length === 0 && mayBeUnsigned) return;
    const [{ isSignedByAny }, signature] = await Promise.all([
      import('./signature.js'),
      this.#fetchLinked(release, 'shasums_signature_url'),
    ]);
    if (!(await isSignedByAny(keys, sums, signature))) {
      throw untrusted('The list of checksums is not signed by any key that the registry names for the publisher.');
    }
  }

  #requestFor({ answer }: Release, field: string): Request {
    return withLogin(resolveLink(answer.text(field), answer.url), this.#context.environment);
  }

  async #fetchLinked(release: Release, field: string): Promise<Buffer> {
    return (await this.#context.http.getExisting(this.#requestFor(release, field))).body;
  }

  async #get({ namespace, type }: ProviderAddress, path: string): Promise<JsonAnswer | undefined> {
    const { http, registries } = this.#context;
    return http.getJson(await registries.request(this.#host, 'providers.v1', `${namespace}/${type}/${path}`));
  }

  #lookup<Answer>(
    provider: ProviderAddress,
    subject: string,
    mayChange: boolean,
    ask: () => Promise<Answer | undefined>,
  ): Lookup<Answer> {
    const { registries } = this.#context;
    const key = `provider ${registries.identify(this.#host, 'providers.v1')} ${provider.address} ${subject}`;
    return { area: registries.hasToken(this.#host) ? 'private' : 'releases', key, mayChange, ask };
  }
}

function untrusted(finding: string): InstallError {
  return new InstallError(`${finding} The plugin was not started. Try again, and if it stays so, tell its publisher.`);
}

function changedRelease(label: string): InstallError {
  return new InstallError(
    `The registry has withdrawn or replaced ${label} since an earlier run. If you trust that, run again.`,
  );
}
