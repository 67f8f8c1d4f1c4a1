import { BlobReader } from './blobs.js';
import { differencesOf, type CommitDifferences } from './differences.js';
import { absolutePath, realPath } from './files.js';
import { GitError, type GitProcess } from './git-process.js';
import { lineMapsOf, type LineMap } from './line-map.js';
import { relativePath } from './paths.js';

/** Which of the files that git does not track: only those that it ignores, or all. */
export type Untracked = 'ignored' | 'all';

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
  readonly #blobs: BlobReader;
  readonly #ignoredByRule = new Map<string, boolean>();
  readonly #untracked = new Map<Untracked, ReadonlySet<string> | GitError>();

  constructor(topLevel: string, process: GitProcess) {
    this.topLevel = topLevel;
    this.#process = process;
    this.#blobs = new BlobReader(process, realPath(topLevel) ?? topLevel);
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
    await this.#process.run(['fetch', ...flags, '--', 'origin', remoteRef]);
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

  /** What the next commit would change, with both names of a rename. */
  stagedPaths(): Promise<string[]> {
    return this.#list([...PLAIN_DIFF, '--cached', '--name-only', '--no-renames', '-z', '--']);
  }

  /** Maps the lines of files from how they are in one commit to how they are in another. Paths are absolute. */
  async mapLines(paths: readonly string[], from: string, to: string): Promise<Map<string, LineMap>> {
    return this.#lineMaps(paths, [await this.#commit(from), await this.#commit(to)]);
  }

  /** Like `mapLines`, from the files on disk. */
  async mapLinesBack(paths: readonly string[], to: string): Promise<Map<string, LineMap>> {
    return this.#lineMaps(paths, ['-R', await this.#commit(to)]);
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

  /** Whether a rule ignores an absolute path in this work tree, whether or not anything is there. */
  wouldIgnore(path: string): boolean {
    this.checkIgnoreRules([path]);
    return this.#ignoredByRule.get(path) === true;
  }

  /** Finds out for many paths at once what `wouldIgnore` will say, since git is slow to start. */
  checkIgnoreRules(paths: readonly string[]): void {
    const open = paths.filter((path) => !this.#ignoredByRule.has(path));
    if (open.length === 0) return;
    const ignored = this.#checkIgnore(open);
    // One path that git refuses, such as one in a submodule, fails them all.
    if (!ignored && open.length > 1) return;
    for (const path of open) this.#ignoredByRule.set(path, ignored?.has(path) === true);
  }

  /** What the files on disk, new ones included, were in a commit, as far as they differ. */
  async differencesFrom(ref: string): Promise<CommitDifferences> {
    const commit = await this.#commit(ref);
    const [fields, untracked] = await Promise.all([this.#list([...RAW_DIFF, commit, '--']), this.#newFiles()]);
    const top = realPath(this.topLevel) ?? this.topLevel;
    return differencesOf(fields, untracked, (name) => absolutePath(top, name));
  }

  /** A file that differs, as a checkout of the commit would write it. Undefined when git cannot read it. */
  formerContent({ blobs }: CommitDifferences, path: string): Uint8Array | undefined {
    return this.#blobs.read(path, blobs);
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
  #checkIgnore(paths: readonly string[]): Set<string> | undefined {
    const args = ['--no-literal-pathspecs', 'check-ignore', '--no-index', '-z', '--stdin'];
    try {
      return new Set(fieldsOf(this.#process.runNow(args, paths.join('\0')).toString()));
    } catch (failure) {
      if (!(failure instanceof GitError)) throw failure;
      return failure.status === NO_MATCH ? new Set() : undefined;
    }
  }

  #listUntracked(which: Untracked): ReadonlySet<string> | GitError {
    const filter = which === 'ignored' ? ['--ignored', '--exclude-standard'] : [];
    try {
      const paths = fieldsOf(this.#process.runNow(['ls-files', '-z', '--others', '--directory', ...filter]).toString());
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
