import { readlinkSync } from 'node:fs';
import {
  absolutePath,
  ancestry,
  attempt,
  destinationOf,
  GitError,
  isWithin,
  nameOf,
  parentOf,
  setting,
  statOf,
  type Git,
  type Host,
} from '../../host/index.js';
import { OnceForAllRoots } from '../memo.js';

/** Tells whether the repository's commits, and so a pull request, decide what lies at a path. */
export class TrackedPaths {
  readonly #host: Host;
  readonly #checkout: string;
  readonly #listings = new OnceForAllRoots<Promise<ReadonlySet<string> | undefined>>();
  readonly #verdicts = new OnceForAllRoots<Promise<boolean>>();

  constructor(host: Host, repositoryDirectory: string) {
    this.#host = host;
    this.#checkout = destinationOf(repositoryDirectory);
  }

  /** True when git tracks the file, anything in the folder, or a link on the way there. */
  includes(path: string): Promise<boolean> {
    return this.#verdicts.get(path, async () => {
      const destination = destinationOf(path);
      const steps = [...linksOnTheWay(path), ...(statOf(destination) ? [destination] : [])];
      return (await Promise.all(steps.map((step) => this.#isTracked(step)))).includes(true);
    });
  }

  async #isTracked(path: string): Promise<boolean> {
    if (!isWithin(this.#checkout, path)) return false;
    const git = this.#host.gitAt(parentOf(path));
    // On a runner with no git, actions/checkout unpacks an archive: then all of it may come from the commit.
    if (git === undefined) return setting(this.#host.environment, 'GITHUB_ACTIONS') !== undefined;
    const tracked = await this.#listings.get(git.topLevel, () => listTracked(git));
    return tracked?.has(folded(path)) ?? true;
  }
}

/** With the folders above them. Undefined when git fails. */
async function listTracked(git: Git): Promise<ReadonlySet<string> | undefined> {
  try {
    const tracked = new Set<string>();
    for (const file of await git.trackedFiles()) {
      for (const path of ancestry(folded(`${git.topLevel}/${file}`))) {
        if (tracked.has(path)) break;
        tracked.add(path);
      }
    }
    return tracked;
  } catch (failure) {
    if (failure instanceof GitError) return undefined;
    throw failure;
  }
}

/** Some file systems take several spellings for one name. */
function folded(path: string): string {
  return path.normalize().toLowerCase();
}

function linksOnTheWay(path: string, links = new Set<string>()): Set<string> {
  for (const step of ancestry(path)) {
    const link = absolutePath(destinationOf(parentOf(step)), nameOf(step));
    const target = links.has(link) ? undefined : attempt(() => readlinkSync(link));
    if (target !== undefined) linksOnTheWay(absolutePath(parentOf(link), target), links.add(link));
  }
  return links;
}
