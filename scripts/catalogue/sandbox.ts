import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { runCommandLine } from '../../src/cli/program.js';
import { OPENTOFU, TERRAFORM } from '../../src/config/index.js';
import { PLATFORM } from '../../src/host/environment.js';
import { commandOf, type Example } from './topics.js';

/** What the page says in place of this machine's own, so that it is the same everywhere. */
export const SHOWN = { mirror: '/opt/mirror', platform: 'linux_amd64' };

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
    for (const [name, shown] of Object.entries(this.#filesOf(example))) {
      const path = name.startsWith('~/') ? join(home, name.slice(2)) : join(workingDirectory, name);
      const text = shown.replaceAll(SHOWN.mirror, this.#mirror).replaceAll(SHOWN.platform, PLATFORM);
      const encoding = name in example.files ? example.encoding : undefined;
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, encoding ? `\uFEFF${text}` : text, { encoding });
    }
    const environment = {
      HOME: home,
      TF_CLI_CONFIG_FILE: join(home, '.terraformrc'),
      TFWALK_CACHE_DIR: join(home, 'cache'),
    };
    let output = '';
    const stream = { write: (text: string) => (output += text) };
    const host = { stdout: stream, stderr: stream, workingDirectory, environment };
    await runCommandLine(commandOf(example).split(' '), host);
    if (output.includes(this.#directory) || output.includes('127.0.0.1')) {
      throw new Error(`This output would differ from run to run:\n${output}`);
    }
    return output.replaceAll(this.#mirror, SHOWN.mirror).replaceAll(PLATFORM, SHOWN.platform);
  }

  /** With a CLI configuration in which both public registries lead to ours. */
  #filesOf({ files }: Example): Record<string, string> {
    const url = `http://127.0.0.1:${(this.#registry.address() as AddressInfo).port}/`;
    const hosts = [TERRAFORM, OPENTOFU].map(
      ({ registryHost }) => `host "${registryHost}" {\n  services = { "modules.v1" = "${url}" }\n}\n`,
    );
    return { ...files, '~/.terraformrc': hosts.join('') + (files['~/.terraformrc'] ?? MIRROR_ONLY) };
  }
}
