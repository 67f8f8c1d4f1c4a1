import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { withoutSandboxLine } from '../sandbox-line.js';
import { write } from '../write-files.js';

const COMMIT = 'git init --quiet --initial-branch main && git add --all && git commit --quiet --message Base';

/** A reader's shell, with `tfwalk` installed. It starts in a folder that has the `dist` and `examples` of a clone. */
export class Terminal {
  readonly #home: string;
  readonly #environment: NodeJS.ProcessEnv;
  #directory: string;

  constructor(scratch: string) {
    this.#home = write(mkdtempSync(join(scratch, 'home-')), { '.gitconfig': '[user]\nname = tfwalk\nemail = ""\n' });
    this.#directory = join(this.#home, 'tfwalk');
    cpSync('examples', join(this.#directory, 'examples'), { recursive: true });
    symlinkSync(resolve('dist'), join(this.#directory, 'dist'));
    mkdirSync(join(this.#home, 'bin'));
    symlinkSync(resolve('dist/cli.js'), join(this.#home, 'bin/tfwalk'));
    this.#environment = {
      PATH: [join(this.#home, 'bin'), process.env.PATH].join(delimiter),
      HOME: this.#home,
      TF_CLI_CONFIG_FILE: process.env.TF_CLI_CONFIG_FILE,
      TFWALK_CACHE_DIR: join(scratch, 'cache'),
    };
  }

  /** Goes to a new repository whose branch `main` has the files of this folder. */
  enterCopyOf(folder: string): void {
    this.#directory = mkdtempSync(join(this.#home, 'repository-'));
    cpSync(folder, this.#directory, { recursive: true });
    const complaint = this.run(COMMIT);
    if (complaint !== '') throw new Error(complaint);
  }

  save(path: string, text: string): void {
    write(this.#directory, { [path]: text });
  }

  edit(path: string, before: string, after: string): void {
    const parts = readFileSync(join(this.#directory, path), 'utf8').split(before);
    if (parts.length !== 2) throw new Error(`${path} must hold this once:\n${before}`);
    this.save(path, parts.join(after));
  }

  /** All that the command prints. Many samples fail on purpose, but none because it could not be run. */
  run(command: string): string {
    const options = { cwd: this.#directory, env: this.#environment, encoding: 'utf8' } as const;
    const { status, stdout } = spawnSync('bash', ['-o', 'pipefail', '-c', `exec 2>&1; ${command}`], options);
    if (status === null || status > 2) throw new Error(`${command} ended with ${status}:\n${stdout}`);
    if (stdout.includes(this.#home)) throw new Error(`This output would differ from run to run:\n${stdout}`);
    return withoutSandboxLine(stdout);
  }

  /** The job summary that the README's workflow would write for a pull request with the edits so far. */
  async summary(): Promise<string> {
    const { validate } = await import('../../src/index.js');
    const { renderMarkdown } = await import('../../src/report/index.js');
    const place = { workingDirectory: this.#directory, environment: this.#environment, recursive: true };
    const report = await validate({ ...place, compare: 'main', gate: 'data-loss', approvalLabel: 'destroy-approved' });
    return renderMarkdown(report);
  }
}
