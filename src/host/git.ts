import { BlobReader } from './blobs.js';
import { differencesOf, type CommitDifferences } from './differences.js';
import type { Omission } from './file-system.js';
import { absolutePath, namesIn, readText, realPath, statOf } from './files.js';
import { GitError, type GitProcess } from './git-process.js';
import { lineMapsOf, type LineMap } from './line-map.js';
import { relativePath } from './paths.js';

/** The files that are not as git has them: those that it ignores, all that it does not track, or those that were edited. */
export type Untracked = keyof typeof LISTINGS;

const LISTINGS = {
  ignored: ['--others', '--directory', '--ignored', '--exclude-standard'],
  all: ['--others', '--directory'],
  edited: ['--modified'],
};

/** The rule of a `.gitignore` that decides on a path. */
export interface IgnoreRule {
  readonly path: string;
  readonly line: number;
  readonly pattern: string;
}

/** The exit status by which git answers no. */
const NO_MATCH = 1;
const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
/** A branch, tag or commit, and nothing that `git fetch` would read as an option or as a place to write to. */
const FETCHABLE_REF = /^[^-+\s:*~^?[\\][^\s:*~^?[\\]*$/;
/** The user's settings must not change the shape of a diff, nor start programs of their own. */
const PLAIN_DIFF = ['diff', '--no-ext-diff', '--no-textconv', '--no-color', '--no-relative'];
const RAW_DIFF = [...PLAIN_DIFF, '--raw', '-z', '--no-abbrev', '-M', '--ignore-submodules=dirty'];
const LINE_DIFF = [...PLAIN_DIFF, '--unified=0', '--inter-hunk-context=0', '--text', '--no-renames', '--no-prefix'];
/** Windows takes a command line of 32,767 characters. */
const MOST_PATHS_IN_COMMAND = 120;

/** One work tree. A ref is turned into an object id before any other use, so none can become an option. */
export class Git {
  /** Absolute, with forward slashes. */
  readonly topLevel: string;
  readonly #process: GitProcess;
  readonly #realTopLevel: string;
  readonly #blobs: BlobReader;
  readonly #ignoredByRule = new Map<string, IgnoreRule | undefined>();
  readonly #untracked = new Map<Untracked, ReadonlySet<string> | GitError>();

  constructor(topLevel: string, process: GitProcess) {
    this.topLevel = topLevel;
    this.#process = process;
    this.#realTopLevel = realPath(topLevel) ?? topLevel;
    this.#blobs = new BlobReader(process, this.#realTopLevel);
  }

  /** The id of the commit that a ref names, if this clone has it. */
  async resolve(ref: string): Promise<string | undefined> {
    if (ref.startsWith('-')) return undefined;
    const id = await this.#ask(['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]);
    return id !== undefined && OBJECT_ID.test(id) ? id : undefined;
  }

  /** The branch that a ref names, here or on a remote: `main` for `origin/main`. `HEAD`, a tag or a commit names none. */
  async branchNamed(ref: string): Promise<string | undefined> {
    if (ref.startsWith('-')) return undefined;
    const full = await this.#ask(['rev-parse', '--verify', '--quiet', '--symbolic-full-name', ref]);
    return `/${full ?? ''}`.endsWith(`/${ref}`)
      ? /^refs\/(?:heads|remotes\/[^/]+)\/(.+)/.exec(full ?? '')?.[1]
      : undefined;
  }

  /** Like `resolve`, but asks `origin` for a commit that is missing, and throws its refusal. A full clone stays full. */
  async fetchCommit(ref: string): Promise<string | undefined> {
    const present = await this.resolve(ref);
    const remoteRef = ref.replace(/^origin\//, '');
    if (present !== undefined || !FETCHABLE_REF.test(remoteRef)) return present;
    const isShallow = (await this.#ask(['rev-parse', '--is-shallow-repository'])) === 'true';
    const flags = ['--quiet', '--no-tags', '--no-recurse-submodules', ...(isShallow ? ['--depth=1'] : [])];
    const fetchFrom = (remote: string): Promise<string> =>
      this.#process.run(['fetch', ...flags, '--', remote, remoteRef]);
    await fetchFrom('origin').catch(async (failure: unknown) => {
      // A token is of no use to an origin that is reached over SSH.
      const { sourceUrl } = this.#process;
      if (sourceUrl === undefined) throw failure;
      await fetchFrom(sourceUrl).catch(() => Promise.reject(failure as GitError));
    });
    return this.resolve('FETCH_HEAD');
  }

  /** Read from the commit itself, since a shallow clone hides them from everything else. */
  async parents(ref: string): Promise<string[]> {
    const [header = ''] = (await this.#process.run(['cat-file', 'commit', await this.#commit(ref)])).split('\n\n');
    return header.match(/(?<=^parent )[0-9a-f]+$/gm) ?? [];
  }

  /** Undefined when the histories do not meet, as in a shallow clone. */
  async mergeBase(first: string, second: string): Promise<string | undefined> {
    return await this.#ask(['merge-base', await this.#commit(first), await this.#commit(second)]);
  }

  /** Maps the lines of files from how they are in one commit to how they are in another. Paths are absolute. */
  async mapLines(paths: readonly string[], from: string, to: string): Promise<Map<string, LineMap>> {
    return this.#lineMaps(paths, [await this.#commit(from), await this.#commit(to)]);
  }

  /** Like `mapLines`, from the files on disk or in the index. */
  async mapLinesBack(paths: readonly string[], from: 'disk' | 'index', to: string): Promise<Map<string, LineMap>> {
    return this.#lineMaps(paths, ['-R', ...(from === 'index' ? ['--cached'] : []), await this.#commit(to)]);
  }

  /**
   * Differences go by the disk's own name for the top level. The run may know it by another: through a link, in another
   * case, or by a short name on Windows.
   */
  asGiven(realPathInside: string): string {
    return absolutePath(this.topLevel, relativePath(this.#realTopLevel, realPathInside));
  }

  /** The reverse of `asGiven`. */
  asOnDisk(path: string): string {
    return absolutePath(this.#realTopLevel, relativePath(this.topLevel, path));
  }

  /** Named from the top level. */
  trackedFiles(): Promise<string[]> {
    return this.#list(['ls-files', '-z']);
  }

  /** Files and whole folders, by absolute path, as they were when first asked for. */
  untracked(which: Untracked): ReadonlySet<string> {
    const known = this.#untracked.get(which) ?? this.#listUntracked(which);
    this.#untracked.set(which, known);
    if (known instanceof GitError) throw known;
    return known;
  }

  /** The rule that ignores an absolute path in this work tree, whether or not anything is there. */
  ruleIgnoring(path: string): IgnoreRule | undefined {
    this.checkIgnoreRules([path]);
    return this.#ignoredByRule.get(path);
  }

  /** Finds out for many paths at once what `ruleIgnoring` will say, since git is slow to start. */
  checkIgnoreRules(paths: readonly string[]): void {
    const open = paths.filter((path) => !this.#ignoredByRule.has(path));
    if (open.length === 0) return;
    const ignored = this.#checkIgnore(open);
    // One path that git refuses, such as one in a submodule, fails them all.
    if (!ignored && open.length > 1) return;
    for (const path of open) this.#ignoredByRule.set(path, ignored?.get(path));
  }

  /** What the files on disk, new ones included, were in a commit, as far as they differ. */
  async differencesFrom(ref: string): Promise<CommitDifferences> {
    return this.#differences([await this.#commit(ref)], await this.#newFiles());
  }

  /** Likewise, what they are in the index. */
  async differencesFromIndex(): Promise<CommitDifferences> {
    return this.#differences([], await this.#newFiles());
  }

  /** What the files in the index were in a commit: by default the last one, if there is one. */
  async stagedSince(ref?: string): Promise<CommitDifferences> {
    return this.#differences(['--cached', ...(ref === undefined ? [] : [await this.#commit(ref)])], []);
  }

  /** What the checkout lacks of its commit, by absolute path. `gitAt` leads into the submodules that were fetched. */
  omissions(gitAt: (directory: string) => Git | undefined): Map<string, Omission> {
    const top = this.#realTopLevel;
    // In a second work tree or a submodule, `.git` is a file that names the folder.
    const gitFolder = absolutePath(top, readText(`${top}/.git`)?.replace('gitdir:', '').trim() ?? '.git');
    const mayLackSome = statOf(`${top}/.gitmodules`) ?? statOf(`${gitFolder}/info/sparse-checkout`);
    const entries = (mayLackSome ? this.#indexEntries() : []).filter((entry) => /^S|^. 160000/.test(entry));
    return new Map(
      entries.flatMap((entry): [string, Omission][] => {
        const path = absolutePath(top, entry.slice(entry.indexOf('\t') + 1));
        if (!entry.startsWith('160000', 2)) return [[path, 'sparse']];
        if (namesIn(path).length === 0) return [[path, 'submodule']];
        const inner = gitAt(path);
        return inner?.topLevel === path ? [...inner.omissions(gitAt)] : [];
      }),
    );
  }

  /** A file that differs, as a checkout of the commit would write it. Undefined when git cannot read it. */
  formerContent({ blobs }: CommitDifferences, path: string): Uint8Array | undefined {
    return this.#blobs.read(path, blobs);
  }

  async #differences(sides: readonly string[], untracked: readonly string[]): Promise<CommitDifferences> {
    const fields = await this.#list([...RAW_DIFF, ...sides, '--']);
    return differencesOf(fields, untracked, (name) => absolutePath(this.#realTopLevel, name));
  }

  async #lineMaps(paths: readonly string[], sides: readonly string[]): Promise<Map<string, LineMap>> {
    const maps = new Map<string, LineMap>();
    const names = paths.map((path) => relativePath(this.topLevel, path));
    for (let at = 0; at < names.length; at += MOST_PATHS_IN_COMMAND) {
      const args = [...LINE_DIFF, ...sides, '--', ...names.slice(at, at + MOST_PATHS_IN_COMMAND)];
      const diff = await this.#process.run(['-c', 'core.quotePath=false', ...args]);
      for (const [name, map] of lineMapsOf(diff)) maps.set(absolutePath(this.topLevel, name), map);
    }
    return maps;
  }

  /** git lists another repository that is checked out inside this one as a folder. It is no part of a change here. */
  async #newFiles(): Promise<string[]> {
    const paths = await this.#list(['ls-files', '-z', '--others', '--exclude-standard']);
    return paths.filter((path) => !path.endsWith('/'));
  }

  async #commit(ref: string): Promise<string> {
    const id = OBJECT_ID.test(ref) ? ref : await this.resolve(ref);
    if (id === undefined) throw new GitError(`This clone has no commit ${JSON.stringify(ref)}.`);
    return id;
  }

  /** Undefined when git refuses. */
  #checkIgnore(paths: readonly string[]): Map<string, IgnoreRule> | undefined {
    const args = ['--no-literal-pathspecs', 'check-ignore', '--no-index', '--verbose', '-z', '--stdin'];
    const rules = new Map<string, IgnoreRule>();
    try {
      const fields = fieldsOf(this.#process.runNow(args, paths.join('\0')).toString());
      for (let at = 0; at < fields.length; at += 4) {
        const [file = '', line, pattern = '', path = ''] = fields.slice(at, at + 4);
        if (pattern.startsWith('!')) continue;
        rules.set(path, { path: absolutePath(this.topLevel, file), line: Number(line), pattern });
      }
      return rules;
    } catch (failure) {
      if (!(failure instanceof GitError)) throw failure;
      return failure.status === NO_MATCH ? rules : undefined;
    }
  }

  /** The entries of the index as `TAG MODE ID STAGE\tNAME`, or none when git cannot list them. */
  #indexEntries(): string[] {
    try {
      return fieldsOf(this.#process.runNow(['ls-files', '-z', '-t', '--stage']).toString());
    } catch (failure) {
      if (failure instanceof GitError) return [];
      throw failure;
    }
  }

  #listUntracked(which: Untracked): ReadonlySet<string> | GitError {
    try {
      const paths = fieldsOf(this.#process.runNow(['ls-files', '-z', ...LISTINGS[which]]).toString());
      return new Set(paths.map((path) => absolutePath(this.topLevel, path)));
    } catch (failure) {
      if (failure instanceof GitError) return failure;
      throw failure;
    }
  }

  async #list(args: readonly string[]): Promise<string[]> {
    return fieldsOf(await this.#process.run(args));
  }

  /** Undefined when git answers no. When it cannot answer, its reason is thrown. */
  async #ask(args: readonly string[]): Promise<string | undefined> {
    try {
      return (await this.#process.run(args)).trim();
    } catch (failure) {
      if (failure instanceof GitError && failure.status === NO_MATCH) return undefined;
      throw failure;
    }
  }
}

function fieldsOf(output: string): string[] {
  return output.split('\0').filter((field) => field !== '');
}
