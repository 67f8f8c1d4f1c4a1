import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { runCommandLine } from '../../src/cli/program.js';
import { OPENTOFU, TERRAFORM } from '../../src/config/index.js';
import { PLATFORM } from '../../src/host/environment.js';
import { withoutSandboxLine } from '../sandbox-line.js';
import { BASE, HOME, type Example } from './cases.js';

/** What the page says in place of this machine's own, so that it is the same everywhere. */
export const SHOWN = { mirror: '/opt/mirror', platform: 'linux_amd64' };

type File = readonly [path: string, bytes: Buffer];

const MIRROR_ONLY = `provider_installation {\n  filesystem_mirror { path = "${SHOWN.mirror}" }\n}\n`;

/** Runs examples through the command line, with plugins from a mirror and an empty loopback registry for modules. */
export class Sandbox {
  readonly #directory = realpathSync(mkdtempSync(join(tmpdir(), 'tfwalk-catalogue-')));
  readonly #registry = createServer((_, response) => response.writeHead(404).end());
  readonly #mirror: string;

  private constructor(mirror: string) {
    this.#mirror = mirror;
  }

  static async open(mirror: string): Promise<Sandbox> {
    const sandbox = new Sandbox(mirror);
    await once(sandbox.#registry.listen(0, '127.0.0.1'), 'listening');
    return sandbox;
  }

  close(): void {
    this.#registry.close().closeAllConnections();
    rmSync(this.#directory, { recursive: true, force: true });
  }

  /** All that the command prints. */
  async run(example: Example): Promise<string> {
    const home = mkdtempSync(join(this.#directory, 'home-'));
    const workingDirectory = join(home, 'project');
    const files = [...example.files];
    const under = (prefix: string): File[] =>
      files.filter(([name]) => name.startsWith(prefix)).map(([name, bytes]) => [name.slice(prefix.length), bytes]);
    const cliConfiguration =
      this.#registryHosts() + (example.files.get(`${HOME}.terraformrc`)?.toString() ?? MIRROR_ONLY);
    this.#write(home, [...under(HOME), ['.terraformrc', Buffer.from(cliConfiguration)]]);
    if (under(BASE).length > 0) this.#commit(workingDirectory, under(BASE));
    this.#write(
      workingDirectory,
      files.filter(([name]) => !name.startsWith(HOME) && !name.startsWith(BASE)),
    );
    const environment = {
      PATH: process.env.PATH,
      HOME: home,
      TF_CLI_CONFIG_FILE: join(home, '.terraformrc'),
      TFWALK_CACHE_DIR: join(home, 'cache'),
    };
    let output = '';
    const stream = { write: (text: string) => (output += text) };
    const host = { stdout: stream, stderr: stream, workingDirectory, environment };
    await runCommandLine(example.command.split(' '), host);
    if (output.includes(this.#directory) || output.includes('127.0.0.1')) {
      throw new Error(`This output would differ from run to run:\n${output}`);
    }
    return withoutSandboxLine(output).replaceAll(this.#mirror, SHOWN.mirror).replaceAll(PLATFORM, SHOWN.platform);
  }

  #write(directory: string, files: readonly File[]): void {
    for (const [name, bytes] of files) {
      const path = join(directory, name);
      // Latin-1 keeps every byte, whatever the file's encoding.
      const mirror = Buffer.from(this.#mirror).toString('latin1');
      const text = bytes.toString('latin1').replaceAll(SHOWN.mirror, mirror).replaceAll(SHOWN.platform, PLATFORM);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, 'latin1');
    }
  }

  /** Commits the files to `main` in a new repository, and leaves its working tree empty. */
  #commit(directory: string, files: readonly File[]): void {
    this.#write(directory, files);
    const env = { PATH: process.env.PATH, GIT_AUTHOR_DATE: '@0 +0000', GIT_COMMITTER_DATE: '@0 +0000' };
    const git = (...args: string[]): unknown =>
      execFileSync('git', ['-c', 'user.name=tfwalk', '-c', 'user.email=', ...args], { cwd: directory, env });
    git('init', '--quiet', '--initial-branch', 'main');
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Base');
    for (const [name] of files) rmSync(join(directory, name));
  }

  /** The CLI configuration that leads both public registries to ours. */
  #registryHosts(): string {
    const url = `http://127.0.0.1:${(this.#registry.address() as AddressInfo).port}/`;
    return [TERRAFORM, OPENTOFU]
      .map(({ registryHost }) => `host "${registryHost}" {\n  services = { "modules.v1" = "${url}" }\n}\n`)
      .join('');
  }
}
