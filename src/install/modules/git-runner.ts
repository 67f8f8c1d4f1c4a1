import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { devNull, tmpdir } from 'node:os';
import { absolutePath, gitLogin, setting, type Environment } from '../../host/index.js';
import { InstallError, OfflineError } from '../errors.js';
import type { InstallerOptions } from '../options.js';
import { anonymousEnvironment } from './anonymous-git.js';

const TIMEOUT_MS = 10 * 60_000;
const MOST_OUTPUT_BYTES = 64 * 1024 * 1024;
const SHOWN_LINES = 3;
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  'core.longpaths=true',
  'protocol.ext.allow=never',
  'http.lowSpeedLimit=500',
  'http.lowSpeedTime=60',
];
/** Set inside git's hooks, where they would point our commands at the user's repository. */
const REPOSITORY_VARIABLE = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)$/;

type GitOptions = Pick<InstallerOptions, 'environment' | 'offline' | 'githubToken' | 'githubHost'>;

/** Runs git with the user's own settings, for one module source. Every failure is an `InstallError`. */
export class GitRunner {
  readonly #options: GitOptions;
  readonly #sshKey: Buffer | undefined;

  constructor(options: GitOptions, sshKey: Buffer | undefined) {
    this.#options = options;
    this.#sshKey = sshKey;
  }

  /** A runner with no credentials of any kind. `home` is an empty folder. */
  async anonymous(home: string): Promise<GitRunner> {
    const { environment, offline } = this.#options;
    const settings = await this.local(['config', '--list', '--null'], tmpdir());
    return new GitRunner({ environment: anonymousEnvironment(environment, settings, home), offline }, undefined);
  }

  local(args: readonly string[], directory: string): Promise<string> {
    return this.#run(args, directory, {});
  }

  /** The GitHub token comes second, as it would otherwise hide credentials of the user's that reach further. */
  async remote(args: readonly string[], directory: string): Promise<string> {
    const { offline, githubToken, githubHost = 'github.com' } = this.#options;
    if (offline) throw new OfflineError();
    try {
      return await this.#withSshKey((environment) => this.#run(args, directory, environment));
    } catch (failure) {
      if (!githubToken) throw failure;
      const login = gitLogin(`https://${githubHost}`, githubToken);
      const settings = [
        ...login.settings,
        `url.https://${githubHost}/.insteadOf=ssh://git@${githubHost}/`,
        `url.https://${githubHost}/.insteadOf=git@${githubHost}:`,
      ];
      return this.#run([...asOptions(settings), ...args], directory, login.environment);
    }
  }

  async #withSshKey(work: (environment: Environment) => Promise<string>): Promise<string> {
    if (!this.#sshKey) return work({});
    const folder = absolutePath(await mkdtemp(`${tmpdir()}/tfwalk-`));
    try {
      await writeFile(`${folder}/key`, this.#sshKey, { mode: 0o600 });
      const ssh = setting(this.#options.environment, 'GIT_SSH_COMMAND') ?? 'ssh';
      return await work({ GIT_SSH_COMMAND: `${ssh} -i "$TFWALK_SSH_KEY_FILE"`, TFWALK_SSH_KEY_FILE: `${folder}/key` });
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  #run(args: readonly string[], cwd: string, extra: Environment): Promise<string> {
    const inherited = Object.entries(this.#options.environment).filter(([name]) => !REPOSITORY_VARIABLE.test(name));
    const env = { ...Object.fromEntries(inherited), GIT_TERMINAL_PROMPT: '0', ...extra };
    const options = { cwd, env, timeout: TIMEOUT_MS, maxBuffer: MOST_OUTPUT_BYTES };
    return new Promise((resolve, reject) => {
      execFile('git', [...asOptions(SETTINGS), ...args], options, (failure, stdout, stderr) => {
        if (!failure) resolve(stdout);
        else if (failure.code === 'ENOENT') reject(new InstallError('This source takes the git program. Install it.'));
        else reject(this.#explain(failure.killed ? 'it took too long' : stderr));
      });
    });
  }

  #explain(output: string): InstallError {
    const { githubToken } = this.#options;
    const lines = output.split(/[\r\n]+/).filter((line) => line.trim() !== '');
    const said = lines
      .slice(0, SHOWN_LINES)
      .join(' ')
      .replace(/:\/\/[^\s/]*@/g, '://')
      .replace(/\?[^\s']+/g, '');
    const shown = githubToken ? said.replaceAll(githubToken, '***') : said;
    return new InstallError(
      `git failed: ${shown.replace(/\.?$/, '.')} Check the address and the ref. A private repository needs git credentials, or a github-token that may read it.`,
    );
  }
}

function asOptions(settings: readonly string[]): string[] {
  return settings.flatMap((text) => ['-c', text]);
}
