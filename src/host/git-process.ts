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
  readonly #cwd: string;
  readonly #environment: Environment;
  readonly #flags: readonly string[];

  constructor(topLevel: string, environment: Environment, isTrusted: boolean) {
    this.#cwd = topLevel;
    this.#environment = { ...environment, GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0' };
    this.#flags = [
      '--literal-pathspecs',
      ...(isTrusted ? ['-c', `safe.directory=${realPath(topLevel) ?? topLevel}`] : []),
    ];
  }

  run(
    args: readonly string[],
    { environment, signal }: { environment?: Environment; signal?: AbortSignal } = {},
  ): Promise<string> {
    const options = { ...this.#options(environment), signal };
    return new Promise((resolve, reject) => {
      const { stdin } = execFile('git', [...this.#flags, ...args], options, (failure, stdout, stderr) => {
        if (failure) reject(gitFailed(stderr.trim() || failure.message, failure.code));
        else resolve(stdout);
      });
      stdin?.end();
    });
  }

  /** For what evaluation, which is synchronous, needs to know. */
  runNow(args: readonly string[], input?: string): string {
    const { error, status, stdout, stderr } = spawnSync('git', [...this.#flags, ...args], {
      ...this.#options(),
      input,
    });
    if (error || status !== 0) throw gitFailed(error?.message ?? stderr.trim(), status);
    return stdout;
  }

  #options(extraEnvironment?: Environment) {
    const env = { ...this.#environment, ...extraEnvironment };
    return { cwd: this.#cwd, env, encoding: 'utf8', maxBuffer: MOST_OUTPUT_BYTES, timeout: TIMEOUT_MS } as const;
  }
}

function gitFailed(reason: string, status: unknown): GitError {
  return new GitError(`git failed: ${reason}`, typeof status === 'number' ? status : undefined);
}
