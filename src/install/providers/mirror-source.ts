import type { ProviderAddress } from '../../config/index.js';
import { PLATFORM } from '../../host/index.js';
import type { InstallContext } from '../context.js';
import { InstallError } from '../errors.js';
import type { Lookup } from '../lookups.js';
import type { Request } from '../network/http.js';
import type { JsonAnswer } from '../network/json-answer.js';
import { loginIn, withLogin } from '../network/logins.js';
import { asFolder, isLoopback, resolveLink, showUrl } from '../network/urls.js';
import { buildIdOf, labelOf, packedBuild } from './builds.js';
import { isKnownHash, sharesHash, type OfferedPackage, type ProviderSource } from './source.js';

/** A `network_mirror` of the CLI configuration. */
export class MirrorSource implements ProviderSource {
  readonly description: string;
  readonly #context: InstallContext;
  readonly #base: URL;

  constructor(context: InstallContext, location: string) {
    const base = URL.canParse(location) ? asFolder(new URL(location)) : undefined;
    if (!base || !(base.protocol === 'https:' || isLoopback(base))) {
      throw new InstallError(
        'The url of a network_mirror block is not an https:// URL. Correct the CLI configuration.',
      );
    }
    this.description = `the mirror ${showUrl(base)}`;
    this.#context = context;
    this.#base = base;
  }

  async versions(provider: ProviderAddress, suffices?: (versions: readonly string[]) => boolean): Promise<string[]> {
    const lookup = this.#lookup(`${provider.address} versions`, true, async () => {
      return (await this.#get(provider, 'index.json'))?.names('versions');
    });
    return (await this.#context.lookups.get(lookup, suffices)) ?? [];
  }

  async findBuild(provider: ProviderAddress, version: string): Promise<OfferedPackage | undefined> {
    const release = `${provider.address} ${version} ${PLATFORM}`;
    const lookup = this.#lookup(release, false, async () => (await this.#archive(provider, version))?.hashes);
    const promisedHashes = await this.#context.lookups.get(lookup);
    if (!promisedHashes) return undefined;
    const label = labelOf(provider, version);
    return packedBuild(this.#context, provider, {
      buildId: buildIdOf('mirror', showUrl(this.#base), release, ...promisedHashes),
      insideCheckout: false,
      label,
      promisedHashes,
      obtain: async (scratch) => {
        const archive = await this.#archive(provider, version);
        if (!archive) throw new InstallError(`${label} is no longer in ${this.description}. Choose another version.`);
        const request = this.#withOwnLogin(archive.url) ?? withLogin(archive.url, this.#context.environment);
        return this.#context.http.download(request, { scratch, label });
      },
      verify: (hashes) => {
        if (promisedHashes.length === 0 || sharesHash(hashes, promisedHashes)) return;
        throw new InstallError(
          `The download does not match the hashes that ${this.description} lists. Tell whoever runs it.`,
        );
      },
    });
  }

  /** The link may be signed and short-lived, so it is never stored. */
  async #archive(provider: ProviderAddress, version: string): Promise<{ url: URL; hashes: string[] } | undefined> {
    const answer = await this.#get(provider, `${version}.json`);
    if (!answer?.names('archives').includes(PLATFORM)) return undefined;
    const hashes = answer.optionalTexts(['archives', PLATFORM, 'hashes']).filter(isKnownHash).sort();
    return { url: resolveLink(answer.text('archives', PLATFORM, 'url'), answer.url), hashes };
  }

  #get(provider: ProviderAddress, name: string): Promise<JsonAnswer | undefined> {
    const url = new URL(`./${provider.address}/${name}`, this.#base);
    const request = this.#context.registries.withToken(this.#base.host, url);
    return this.#context.http.getJson(request.authorization ? request : (this.#withOwnLogin(url) ?? request));
  }

  /** With the login that the mirror's URL holds, which goes to no other origin. */
  #withOwnLogin(url: URL): Request | undefined {
    const authorization = url.origin === this.#base.origin ? loginIn(this.#base) : undefined;
    const credentialsAdvice = 'Check the login in the url of the network_mirror block.';
    return authorization === undefined ? undefined : { url, authorization, credentialsAdvice };
  }

  #lookup(subject: string, mayChange: boolean, ask: () => Promise<string[] | undefined>): Lookup<string[]> {
    const isPrivate = this.#context.registries.hasToken(this.#base.host) || loginIn(this.#base) !== undefined;
    return {
      area: isPrivate ? 'private' : 'releases',
      key: `mirror ${showUrl(this.#base)} ${subject}`,
      mayChange,
      ask,
    };
  }
}
