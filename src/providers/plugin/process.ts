import { spawn, type ChildProcess } from 'node:child_process';
import { quote } from '../../diagnostics/index.js';
import type { Blanker } from './blanking.js';
import type { SandboxRoute, PluginSurroundings } from './calls.js';
import { environmentOf } from './environment.js';
import { PluginError } from './errors.js';
import { PluginFolder } from './folder.js';
import { readHandshake, type Listening } from './handshake.js';
import { confined, TOOLS_PATH } from './sandbox/sandbox.js';

/** How much of a plugin's output is kept: enough for the first line of a Go panic and the stack under it. */
const KEPT_OUTPUT = 64 * 1024;

/**
 * A plugin does not notice its parent's death, and no handler of ours runs on SIGKILL. So it starts in its own process
 * group beside a shell that waits on its standard input, a pipe from us. However we end, the pipe closes, and the shell
 * kills the plugin, removes its folder, and kills the rest of the group. Windows needs none of this: Node puts children
 * in a job object that ends with it.
 */
const WATCHDOG = `exec 3<&0 </dev/null
(read _ <&3; kill -s KILL $$; PATH=${TOOLS_PATH}; rm -rf "$0"; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&-`;

/** How a plugin is kept from the network: by a sandbox, or else by a refusing proxy of ours at this address. */
export type Confinement = { readonly sandbox: SandboxRoute } | { readonly proxy: string };

export interface Launch {
  readonly executable: string;
  readonly surroundings: PluginSurroundings | undefined;
  readonly confinement: Confinement;
  readonly blanker: Blanker;
}

export interface ProcessExit {
  /** Completes "The plugin ...". */
  readonly reason: string;
  readonly panicked?: boolean;
}

/** One running plugin, in an empty folder of its own. */
export class PluginProcess {
  readonly folder: PluginFolder;
  readonly firstLine: Promise<string>;
  readonly ended: Promise<ProcessExit>;
  readonly #child: ChildProcess;
  readonly #blanker: Blanker;
  readonly #sandbox: SandboxRoute | undefined;
  #errorOutput = '';

  constructor(launch: Launch) {
    this.#blanker = launch.blanker;
    this.#sandbox = 'sandbox' in launch.confinement ? launch.confinement.sandbox : undefined;
    this.folder = new PluginFolder(launch.surroundings?.programs);
    this.#child = start(launch, this.folder);
    // An unread pipe would fill up and block the plugin.
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#errorOutput = (this.#errorOutput + text).slice(-KEPT_OUTPUT);
    });
    this.ended = this.#waitForEnd();
    this.firstLine = this.#readFirstLine();
  }

  async listening(): Promise<Listening> {
    const line = await this.firstLine;
    const listening = readHandshake(line, this.#sandbox && this.folder);
    if (listening) return listening;
    const said = quote(this.#blanker.inText(line));
    throw new PluginError('unusable', `does not speak protocol 5 or 6 on this machine: it said ${said}`);
  }

  /** A plugin that never applies anything has nothing to save, so it is not asked to shut down. */
  async stop(): Promise<void> {
    this.#child.stdin?.destroy();
    // What runs as root is beyond our signals, but its watchdog runs as root too.
    if (this.#sandbox !== 'sudo') this.#child.kill('SIGKILL');
    // Something that the plugin started may hold these open for ever.
    this.#child.stdout?.destroy();
    this.#child.stderr?.destroy();
    await this.ended;
    this.folder.remove();
  }

  #waitForEnd(): Promise<ProcessExit> {
    return new Promise((resolve) => {
      this.#child.on('error', (error) => {
        resolve({ reason: `could not be run (${error.message})` });
      });
      this.#child.once('close', (status, signal) => {
        const how = signal === null ? `exited with status ${status ?? 0}` : `was ended by ${signal}`;
        const line = explainingLine(this.#blanker.inText(this.#errorOutput));
        const reason = line === undefined ? how : `${how}, saying ${quote(line)}`;
        resolve({ reason, panicked: line?.includes('panic:') });
      });
    });
  }

  #readFirstLine(): Promise<string> {
    return new Promise((resolve, reject) => {
      let output = '';
      this.#child.stdout?.setEncoding('utf8').on('data', (text: string) => {
        if (output.length < KEPT_OUTPUT) output += text;
        if (output.includes('\n')) resolve(output.slice(0, output.indexOf('\n')).trim());
      });
      void this.ended.then(({ reason }) => {
        reject(new PluginError('unusable', `did not start: it ${reason}`));
      });
    });
  }
}

function start({ executable, surroundings, confinement }: Launch, folder: PluginFolder): ChildProcess {
  const cwd = folder.home;
  const watched = ['/bin/sh', '-c', WATCHDOG, folder.top];
  if ('sandbox' in confinement) {
    const { sandbox } = confinement;
    const command = [...watched, ...confined(sandbox, { executable, surroundings, folder })];
    const [program = '', ...args] = sandbox === 'sudo' ? ['sudo', '-n', ...command] : command;
    return spawn(program, args, { cwd, env: { PATH: TOOLS_PATH }, detached: true });
  }
  const env = environmentOf(folder, confinement.proxy, surroundings);
  if (process.platform === 'win32') return spawn(executable, { cwd, env, windowsHide: true });
  return spawn('/bin/sh', [...watched.slice(1), executable], { cwd, env, detached: true });
}

/** The line of a plugin's output that best says why it ended. */
function explainingLine(output: string): string | undefined {
  const lines = output.split('\n').map((line) => line.trim());
  return lines.find((text) => /^(panic|fatal error):/.test(text)) ?? lines.findLast((text) => text !== '');
}
