import { execFile, spawnSync } from 'node:child_process';
import type { Environment } from './environment.js';
import { gitLogin } from './git-login.js';

/** git is missing, or refused. The message holds what it said. */
export class GitError extends Error {
  override readonly name = 'GitError';
  /** Undefined when git did not run to its end. */
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

const TIMEOUT_MS = 5 * 60_000;
const MOST_OUTPUT_BYTES = 512 * 1024 * 1024;

export interface GitAccess {
  readonly environment: Environment;
  /** git is to work there whoever owns it. */
  readonly isTrusted: boolean;
  /** Where the repository came from, with a token for that server. */
  readonly source: { readonly url: string; readonly token: string } | undefined;
}

/** Starts git in one work tree. */
export class GitProcess {
  readonly sourceUrl: string | undefined;
  readonly #options: { cwd: string; env: Environment; maxBuffer: number; timeout: number };
  readonly #flags: readonly string[];

  constructor(topLevel: string, { environment, isTrusted, source }: GitAccess) {
    // Any command may need the login: in a partial clone, git fetches a file when it is first read.
    const login = source && gitLogin(new URL(source.url).origin, source.token);
    const quiet = { GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', GIT_LFS_SKIP_SMUDGE: '1' };
    const env = { ...environment, ...quiet, ...login?.environment };
    this.sourceUrl = source?.url;
    this.#options = { cwd: topLevel, env, maxBuffer: MOST_OUTPUT_BYTES, timeout: TIMEOUT_MS };
    this.#flags = [
      '--literal-pathspecs',
      // git asks who owns a repository only when it has to search for it. Before 2.38 it ignores `-c safe.directory`.
      ...(isTrusted ? [`--git-dir=${topLevel}/.git`, `--work-tree=${topLevel}`] : []),
      ...(login?.settings.flatMap((setting) => ['-c', setting]) ?? []),
    ];
  }

  run(args: readonly string[]): Promise<string> {
    return new Promise((resolve, reject) => {
      const { stdin } = execFile('git', [...this.#flags, ...args], this.#options, (failure, stdout, stderr) => {
        if (failure) reject(gitFailed(stderr.trim() || failure.message, failure.code));
        else resolve(stdout);
      });
      stdin?.end();
    });
  }

  /** For what evaluation, which is synchronous, needs to know. */
  runNow(args: readonly string[], input?: string): Buffer {
    const { error, status, stdout, stderr } = spawnSync('git', [...this.#flags, ...args], { ...this.#options, input });
    if (error || status !== 0) throw gitFailed(error?.message ?? stderr.toString().trim(), status);
    return stdout;
  }
}

function gitFailed(reason: string, status: unknown): GitError {
  return new GitError(`git failed: ${reason}`, typeof status === 'number' ? status : undefined);
}
