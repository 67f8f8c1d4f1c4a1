import type { Environment } from './environment.js';
import { absolutePath } from './files.js';
import { lineMapOf, type LineMap } from './line-map.js';
import { findTopLevel } from './paths.js';

/** Paths are relative to the top level. */
export interface ChangedFile {
  readonly status: 'added' | 'modified' | 'removed' | 'renamed';
  readonly path: string;
  /** The old name of a renamed file. */
  readonly previousPath?: string;
}

/** git is missing, or refused. The message holds what it said. */
export class GitError extends Error {
  override readonly name = 'GitError';
}

const TIMEOUT_MS = 5 * 60_000;
const MOST_OUTPUT_BYTES = 512 * 1024 * 1024;
const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
/** A branch, tag or commit, and nothing that `git fetch` would read as an option or as a place to write to. */
const FETCHABLE_REF = /^[^-+\s:*~^?[\\][^\s:*~^?[\\]*$/;
const STATUS_LETTERS = new Map<string, ChangedFile['status']>([
  ['A', 'added'],
  ['D', 'removed'],
]);
/** The user's settings must not change the shape of a diff, nor start programs of their own. */
const PLAIN_DIFF = ['diff', '--no-ext-diff', '--no-textconv', '--no-color', '--no-relative'];
const LINE_DIFF = [...PLAIN_DIFF, '--unified=0', '--inter-hunk-context=0', '--text', '--no-renames'];

/** One work tree. A ref is turned into an object id before any other use, so none can become an option. */
export class Git {
  /** Absolute, with forward slashes. */
  readonly topLevel: string;
  readonly #environment: Environment;

  private constructor(topLevel: string, environment: Environment) {
    this.topLevel = topLevel;
    this.#environment = environment;
  }

  /** The work tree that holds `directory`, if there is one. */
  static open(directory: string, environment: Environment): Git | undefined {
    const topLevel = findTopLevel(absolutePath(directory));
    return topLevel === undefined ? undefined : new Git(topLevel, environment);
  }

  /** The id of the commit that a ref names, if this clone has it. */
  async resolve(ref: string): Promise<string | undefined> {
    if (ref.startsWith('-')) return undefined;
    const id = (await this.#attempt(['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]))?.trim();
    return id !== undefined && OBJECT_ID.test(id) ? id : undefined;
  }

  /** Like `resolve`, but asks `origin` for a commit that is missing. A full clone stays full. */
  async fetchCommit(ref: string): Promise<string | undefined> {
    const present = await this.resolve(ref);
    const remoteRef = ref.replace(/^origin\//, '');
    if (present !== undefined || !FETCHABLE_REF.test(remoteRef)) return present;
    const isShallow = (await this.#attempt(['rev-parse', '--is-shallow-repository']))?.trim() === 'true';
    const flags = ['--quiet', '--no-tags', '--no-recurse-submodules', ...(isShallow ? ['--depth=1'] : [])];
    const fetched = await this.#attempt(['fetch', ...flags, '--', 'origin', remoteRef]);
    return fetched === undefined ? undefined : this.resolve('FETCH_HEAD');
  }

  /** Read from the commit itself, since a shallow clone hides them from everything else. */
  async parents(ref: string): Promise<string[]> {
    const [header = ''] = (await this.#run(['cat-file', 'commit', await this.#commit(ref)])).split('\n\n');
    return header.match(/(?<=^parent )[0-9a-f]+$/gm) ?? [];
  }

  /** Undefined when the histories do not meet, as in a shallow clone. */
  async mergeBase(first: string, second: string): Promise<string | undefined> {
    return (await this.#attempt(['merge-base', await this.#commit(first), await this.#commit(second)]))?.trim();
  }

  /** What differs between two commits; or, with no `head`, between `base` and the files on disk, new ones included. */
  async changedFiles(base: string, head?: string): Promise<ChangedFile[]> {
    const commits = await this.#commits(base, head);
    const changes = parseNameStatus(await this.#list([...PLAIN_DIFF, '--name-status', '-z', '-M', ...commits, '--']));
    const untracked = head === undefined ? await this.#list(['ls-files', '-z', '--others', '--exclude-standard']) : [];
    return [...changes, ...untracked.map((path): ChangedFile => ({ status: 'added', path }))];
  }

  /** Maps the lines of a file, named from the top level, from how it is in one commit to how it is in another. */
  async mapLines(path: string, from: string, to: string): Promise<LineMap> {
    return lineMapOf(await this.#run([...LINE_DIFF, ...(await this.#commits(from, to)), '--', path]));
  }

  /** Like `mapLines`, from the file on disk. */
  async mapLinesBack(path: string, to: string): Promise<LineMap> {
    return lineMapOf(await this.#run([...LINE_DIFF, '-R', await this.#commit(to), '--', path]));
  }

  /** The files and whole folders that git ignores, named from the top level. */
  async ignoredPaths(): Promise<string[]> {
    const paths = await this.#list(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
    return paths.map((path) => path.replace(/\/$/, ''));
  }

  /** Those of some absolute paths that a rule ignores, whether or not they exist. */
  async checkIgnore(paths: readonly string[]): Promise<string[]> {
    const args = ['--no-literal-pathspecs', 'check-ignore', '--no-index', '-z', '--stdin'];
    // git also fails when it ignores none of them.
    return this.#list(args, paths.join('\0')).catch(() => []);
  }

  /** The commit id of each submodule of a commit, by path. */
  async submodules(ref: string): Promise<Map<string, string>> {
    const entries = await this.#list(['ls-tree', '-r', '-d', '-z', await this.#commit(ref)]);
    const matches = entries.map((entry) => /^160000 commit (\w+)\t(.*)$/s.exec(entry));
    return new Map(matches.filter((match) => match !== null).map(([, id = '', path = '']) => [path, id]));
  }

  /** Writes a commit's files into `directory` through an index of its own, leaving this work tree and its index alone. */
  async exportCommit(ref: string, directory: string, indexFile: string): Promise<void> {
    const environment = { GIT_INDEX_FILE: indexFile, GIT_LFS_SKIP_SMUDGE: '1' };
    const wholeIndex = ['-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false'];
    await this.#run([...wholeIndex, 'read-tree', await this.#commit(ref)], environment);
    await this.#run([...wholeIndex, 'checkout-index', '--all', `--prefix=${directory}/`], environment);
  }

  async #commit(ref: string): Promise<string> {
    const id = await this.resolve(ref);
    if (id === undefined) throw new GitError(`This clone has no commit ${JSON.stringify(ref)}.`);
    return id;
  }

  #commits(...refs: (string | undefined)[]): Promise<string[]> {
    return Promise.all(refs.filter((ref) => ref !== undefined).map((ref) => this.#commit(ref)));
  }

  async #list(args: readonly string[], input?: string): Promise<string[]> {
    return (await this.#run(args, {}, input)).split('\0').filter((field) => field !== '');
  }

  #attempt(args: readonly string[]): Promise<string | undefined> {
    return this.#run(args).catch(() => undefined);
  }

  async #run(args: readonly string[], extraEnvironment?: Environment, input?: string): Promise<string> {
    // Most runs never start git, so they do not pay for loading this.
    const { execFile } = await import('node:child_process');
    const env = { ...this.#environment, GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', ...extraEnvironment };
    const options = { cwd: this.topLevel, env, maxBuffer: MOST_OUTPUT_BYTES, timeout: TIMEOUT_MS };
    return new Promise((resolve, reject) => {
      const { stdin } = execFile('git', ['--literal-pathspecs', ...args], options, (failure, stdout, stderr) => {
        if (failure) reject(new GitError(`git failed: ${stderr.trim() || failure.message}`));
        else resolve(stdout);
      });
      // If git ends without reading, its exit says why.
      stdin?.on('error', () => undefined).end(input);
    });
  }
}

/** Reads the fields of `git diff --name-status -z`: a letter, then one path, or two for a rename. */
function parseNameStatus(fields: readonly string[]): ChangedFile[] {
  const changes: ChangedFile[] = [];
  for (let at = 0; at < fields.length;) {
    const [letter = '', path = '', newPath = ''] = fields.slice(at, at + 3);
    const isRename = letter.startsWith('R');
    if (isRename) changes.push({ status: 'renamed', path: newPath, previousPath: path });
    else changes.push({ status: STATUS_LETTERS.get(letter) ?? 'modified', path });
    at += isRename ? 3 : 2;
  }
  return changes;
}
