import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import type { UrlSource } from '../../config/index.js';
import { enforceLimit, quote } from '../../diagnostics/index.js';
import { entriesBelow, namesIn, statOf, staysWithin } from '../../host/index.js';
import type { InstallContext } from '../context.js';
import { InstallError } from '../errors.js';
import type { Outdated } from '../lookups.js';
import { anonymousUrl } from './anonymous-git.js';
import { GitRunner } from './git-runner.js';
import type { Filled, PackageFolder } from './package.js';

const FULL_COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/i;
const SHORT_COMMIT = /^[0-9a-f]{4,}$/i;
/** With a scheme, and a user and host that ssh cannot take for an option. `ext::` and its like are not URLs. */
const SAFE_URL = /^[a-z][a-z0-9+.-]*:\/\/(?![^/]*(?<=\/\/|@)\[?(?:-|%2d))[^\p{Cc}]+$/iu;
const NETWORK_URL = /^(?:https?|ssh|git|git\+ssh):\/\//;
const SAFE_REF = /^[^-\s\p{Cc}][^\s\p{Cc}]*$/u;

/** A git source. Only checked URLs and hexadecimal commits reach git, so that no source can become an option. */
export class GitPackage {
  /** Without the parameters that are ours. */
  readonly url: string;
  readonly #context: InstallContext;
  readonly #ref: string;
  readonly #isShallow: boolean;
  readonly #git: GitRunner;

  constructor(context: InstallContext, source: UrlSource) {
    const [url = '', query] = source.url.split('?');
    const parameters = new URLSearchParams(query);
    const [ref, sshKey] = [parameters.get('ref'), parameters.get('sshkey')?.replaceAll(' ', '+')];
    this.#ref = ref === null || ref === '' ? 'HEAD' : ref;
    this.#isShallow = Number(parameters.get('depth')) > 0;
    for (const name of ['ref', 'depth', 'sshkey']) parameters.delete(name);
    this.url = parameters.size > 0 ? `${url}?${parameters.toString()}` : url;
    if (!SAFE_URL.test(this.url)) {
      throw new InstallError('This is not a URL that is safe to give to git. Use https:// or ssh://.');
    }
    if (context.allowCheckoutPlugins === false && !NETWORK_URL.test(this.url)) {
      throw new InstallError(
        'This run does not trust the configuration, so it clones no repository on this machine. Use https:// or ssh://.',
      );
    }
    if (!SAFE_REF.test(this.#ref)) {
      throw new InstallError(`${quote(this.#ref)} cannot be a branch, tag or commit. Correct "ref".`);
    }
    this.#context = context;
    this.#git = new GitRunner(context, sshKey ? Buffer.from(sshKey, 'base64') : undefined);
  }

  /** The commit that the ref names. An abbreviated one stays so, as only a fetch could lengthen it. */
  async resolve(): Promise<{ commit: string; outdated?: Outdated }> {
    const ref = this.#ref;
    const lookup = {
      area: 'private',
      key: `git ref ${this.url} ${ref}`,
      mayChange: true,
      ask: () => this.#context.unknownHosts.unlessUnknown(this.url, () => this.#askRemote()),
    } as const;
    const { answer: commit, outdated } = FULL_COMMIT.test(ref)
      ? { answer: ref }
      : await this.#context.lookups.latest(lookup);
    if (commit === undefined) {
      throw new InstallError(`The repository has no branch or tag ${quote(ref)}. Correct "ref".`);
    }
    if (commit === ref && this.#isShallow) {
      throw new InstallError(
        'With "depth", "ref" must be a branch or tag, or init fails. Remove "depth" to use a commit.',
      );
    }
    return { commit, outdated: commit === ref ? undefined : outdated };
  }

  /**
   * Leaves the commit's files and submodules in the folder. The note is the commit in full. If the package may be shared,
   * it is first tried without credentials, which shows whether it is public.
   */
  checkOut(commit: string, { directory, scratch, mayBeShared }: PackageFolder): Promise<Filled> {
    return this.#context.unknownHosts.unlessUnknown(this.url, async () => {
      const anonymous = mayBeShared ? await this.#fetchAnonymously(commit, directory, scratch) : undefined;
      const note = anonymous ?? (await fetchInto(this.#git, this.url, commit, directory));
      confine(directory);
      return { note, isPrivate: anonymous === undefined };
    });
  }

  async #fetchAnonymously(commit: string, directory: string, scratch: string): Promise<string | undefined> {
    try {
      const rewritten = await this.#git.local(['ls-remote', '--get-url', '--', this.url], tmpdir());
      const url = anonymousUrl(this.url, rewritten.trim(), this.#context.githubHost ?? 'github.com');
      if (url === undefined) return undefined;
      return await fetchInto(await this.#git.anonymous(scratch), url, commit, directory);
    } catch (failure) {
      if (!(failure instanceof InstallError)) throw failure;
      for (const name of namesIn(directory)) rmSync(`${directory}/${name}`, { recursive: true, force: true });
      return undefined;
    }
  }

  async #askRemote(): Promise<string | undefined> {
    const ref = this.#ref.replace(/^origin\//, '');
    const names = [`refs/${ref}`, `refs/tags/${ref}`, `refs/heads/${ref}`, ref].flatMap((name) => [`${name}^{}`, name]);
    const listing = await this.#git.remote(['ls-remote', '--', this.url, ...names], tmpdir());
    const commits = new Map(
      Array.from(listing.matchAll(/^([0-9a-f]+)\t(\S+)/gm), ([, commit, name]) => [name, commit]),
    );
    const named = names.map((name) => commits.get(name)).find((commit) => commit !== undefined);
    return named ?? (SHORT_COMMIT.test(ref) ? ref : undefined);
  }
}

/** Gives the commit in full. */
async function fetchInto(git: GitRunner, url: string, commit: string, directory: string): Promise<string> {
  await git.local(['init', '--quiet', '--template='], directory);
  await git.local(['remote', 'add', '--', 'origin', url], directory);
  // Not every server gives out a single commit.
  await git
    .remote(['fetch', '--quiet', '--no-tags', '--depth=1', 'origin', commit], directory)
    .catch(() => git.remote(['fetch', '--quiet', '--tags', 'origin'], directory));
  const full = await git.local(['rev-parse', '--verify', '--quiet', `${commit}^{commit}`], directory).catch(() => {
    throw new InstallError(`The repository has no branch, tag or commit ${quote(commit)}. Correct "ref".`);
  });
  await git.remote(['checkout', '--quiet', '--detach', full.trim()], directory);
  if (statOf(`${directory}/.gitmodules`)) {
    await git.remote(['submodule', 'update', '--quiet', '--init', '--recursive'], directory);
  }
  // It holds the URL, with any password.
  rmSync(`${directory}/.git`, { recursive: true, force: true });
  return full.trim();
}

/** Removes the links that lead out of a package, and holds it to the limits of an archive. */
function confine(directory: string): void {
  const entries = [...entriesBelow(directory)];
  enforceLimit('archiveEntries', entries.length);
  let size = 0;
  for (const { name, isLink } of entries) {
    const path = `${directory}/${name}`;
    if (!isLink) enforceLimit('archiveSize', (size += statOf(path)?.size ?? 0));
    else if (!staysWithin(directory, path)) rmSync(path);
  }
}
