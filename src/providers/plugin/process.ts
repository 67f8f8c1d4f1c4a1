import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { quote } from '../../diagnostics/index.js';
import { absolutePath } from '../../host/index.js';
import type { Blanker } from './blanking.js';
import type { Surroundings } from './calls.js';
import { environmentOf } from './environment.js';
import { PluginError } from './errors.js';

const IS_WINDOWS = process.platform === 'win32';

/** A socket's whole path must fit in about 100 bytes, and we add some 35 to the temporary folder's. */
const LONGEST_TEMPORARY_FOLDER = 60;

/** How much of a plugin's output is kept: enough for the first line of a Go panic and the stack under it. */
const KEPT_OUTPUT = 64 * 1024;

/**
 * A plugin does not notice its parent's death, and no handler of ours runs on SIGKILL. So it starts in its own
 * process group beside a shell that waits on a pipe from us. However we end, the pipe closes, and the shell kills
 * the group. Windows needs none of this: Node puts children in a job object that ends with it.
 */
const WATCHDOG = '(read _ <&3; PATH=/usr/bin:/bin; rm -rf "$1"; kill -s KILL 0) >/dev/null 2>&1 & exec "$0" 3<&-';

export interface Launch {
  readonly executable: string;
  readonly surroundings: Surroundings | undefined;
  /** The address of the refusing proxy. */
  readonly proxy: string;
  readonly blanker: Blanker;
}

export interface Ending {
  /** Completes "The plugin ...". */
  readonly reason: string;
  readonly panicked?: boolean;
}

/** One running plugin, in an empty folder of its own that also holds its socket. */
export class PluginProcess {
  /** The line in which the plugin says where it listens. */
  readonly handshake: Promise<string>;
  readonly ended: Promise<Ending>;
  readonly #child: ChildProcess;
  readonly #folder = makeFolder();
  #errorOutput = '';

  constructor({ executable, surroundings, proxy, blanker }: Launch) {
    for (const [name, script] of Object.entries(surroundings?.programs ?? {})) {
      writeFileSync(absolutePath(this.#folder, name), script, { mode: 0o700 });
    }
    this.#child = launch(executable, this.#folder, environmentOf(this.#folder, proxy, surroundings));
    // An unread pipe would fill up and block the plugin.
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#errorOutput = (this.#errorOutput + text).slice(-KEPT_OUTPUT);
    });
    this.#child.once('exit', () => this.#child.stdio[3]?.destroy());
    this.ended = this.#waitForEnd(blanker);
    this.handshake = this.#readHandshake();
  }

  /** A plugin that never applies anything has nothing to save, so it is not asked to shut down. */
  async stop(): Promise<void> {
    this.#child.kill('SIGKILL');
    // Something that the plugin started may hold these open for ever.
    this.#child.stdout?.destroy();
    this.#child.stderr?.destroy();
    await this.ended;
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  }

  #waitForEnd(blanker: Blanker): Promise<Ending> {
    return new Promise((resolve) => {
      this.#child.on('error', (error) => {
        resolve({ reason: `could not be run (${error.message})` });
      });
      this.#child.once('close', (status, signal) => {
        const how = signal === null ? `exited with status ${status ?? 0}` : `was ended by ${signal}`;
        const line = explainingLine(blanker.inText(this.#errorOutput));
        const reason = line === undefined ? how : `${how}, saying ${quote(line)}`;
        resolve({ reason, panicked: line?.includes('panic:') });
      });
    });
  }

  #readHandshake(): Promise<string> {
    return new Promise((resolve, reject) => {
      let output = '';
      this.#child.stdout?.setEncoding('utf8').on('data', (text: string) => {
        if (output.length < KEPT_OUTPUT) output += text;
        if (output.includes('\n')) resolve(output.slice(0, output.indexOf('\n')).trim());
      });
      void this.ended.then(({ reason }) => {
        reject(new PluginError('failed', `did not start: it ${reason}`));
      });
    });
  }
}

function makeFolder(): string {
  const fits = IS_WINDOWS || Buffer.byteLength(tmpdir()) <= LONGEST_TEMPORARY_FOLDER;
  return mkdtempSync(absolutePath(fits ? tmpdir() : '/tmp', 'tfwalk-'));
}

function launch(executable: string, folder: string, env: NodeJS.ProcessEnv): ChildProcess {
  const options = { cwd: folder, env };
  if (IS_WINDOWS) return spawn(executable, { ...options, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
  return spawn('/bin/sh', ['-c', WATCHDOG, executable, folder], {
    ...options,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    detached: true,
  });
}

/** The line of a plugin's output that best says why it ended. */
function explainingLine(output: string): string | undefined {
  const lines = output.split('\n').map((line) => line.trim());
  return lines.find((text) => /^(panic|fatal error):/.test(text)) ?? lines.findLast((text) => text !== '');
}
