import { execFile, spawnSync } from 'node:child_process';
import type { Environment } from './environment.js';
import { realPath } from './files.js';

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

/** Starts git in one work tree. */
export class GitProcess {
  readonly #options: { cwd: string; env: Environment; maxBuffer: number; timeout: number };
  readonly #flags: readonly string[];

  constructor(topLevel: string, environment: Environment, isTrusted: boolean) {
    const env = { ...environment, GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', GIT_LFS_SKIP_SMUDGE: '1' };
    this.#options = { cwd: topLevel, env, maxBuffer: MOST_OUTPUT_BYTES, timeout: TIMEOUT_MS };
    this.#flags = [
      '--literal-pathspecs',
      ...(isTrusted ? ['-c', `safe.directory=${realPath(topLevel) ?? topLevel}`] : []),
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
