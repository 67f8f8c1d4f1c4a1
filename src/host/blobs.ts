import { randomUUID } from 'node:crypto';
import { GitError, type GitProcess } from './git-process.js';
import { relativePath } from './paths.js';

type Blob = readonly [path: string, id: string];

/** Reads files from git's store, as a checkout would write them: with its line endings, and through its filters. */
export class BlobReader {
  readonly #git: GitProcess;
  readonly #topLevel: string;
  readonly #contents = new Map<string, Uint8Array | undefined>();

  constructor(git: GitProcess, topLevel: string) {
    this.#git = git;
    this.#topLevel = topLevel;
  }

  /**
   * Undefined when git cannot read it. git is slow to start, and whoever reads one file of a kind reads more. So all
   * those in `ids` that have the same extension are read with it.
   */
  read(path: string, ids: ReadonlyMap<string, string>): Uint8Array | undefined {
    const id = ids.get(path);
    if (id === undefined) return undefined;
    const key = [path, id].join();
    if (!this.#contents.has(key)) this.#load([...ids].filter(([other]) => extensionOf(other) === extensionOf(path)));
    // One file that cannot be read, as when its filter fails, fails them all.
    if (!this.#contents.has(key)) this.#load([[path, id]]);
    return this.#contents.get(key);
  }

  #load(blobs: readonly Blob[]): void {
    // The size that git prints is the one before the filters, so a random line marks where each blob starts.
    const mark = randomUUID();
    const lines = blobs.map(([path, id]) => `${id} ${relativePath(this.#topLevel, path).replace(/[\r\n]/g, '?')}\n`);
    try {
      const output = this.#git.runNow(['cat-file', '--filters', `--batch=${mark}`], lines.join(''));
      const contents = splitAt(output, `${mark}\n`);
      if (contents.length !== blobs.length) return;
      for (const [at, blob] of blobs.entries()) this.#contents.set(blob.join(), contents[at]);
    } catch (failure) {
      if (!(failure instanceof GitError)) throw failure;
    }
  }
}

function extensionOf(path: string): string | undefined {
  return /\.[^./]*$/.exec(path)?.[0];
}

/** What follows each mark, less the line break that git adds. */
function splitAt(output: Buffer, mark: string): Uint8Array[] {
  const starts: number[] = [];
  for (let at = output.indexOf(mark); at >= 0; at = output.indexOf(mark, at + 1)) starts.push(at);
  return starts.map((start, index) => output.subarray(start + mark.length, (starts[index + 1] ?? output.length) - 1));
}
