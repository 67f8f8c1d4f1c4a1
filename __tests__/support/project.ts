import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { runCommandLine } from '../../src/cli/program.js';
import { drift, validate } from '../../src/commands/index.js';
import type { Finding, RunReport } from '../../src/findings/index.js';
import { absolutePath, relativePath } from '../../src/host/index.js';
import type { Options } from '../../src/options/index.js';

/** Contents by path. `null` deletes the file or folder. */
export type Files = Readonly<Record<string, string | Uint8Array | null>>;

export interface CommandResult {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Providers come from an empty folder, and the public registries offer no service that is of use. */
function closedRegistries(mirror: string): string {
  return `
provider_installation {
  filesystem_mirror { path = ${JSON.stringify(mirror)} }
}
host "registry.terraform.io" { services = { "none.v1" = "/" } }
host "registry.opentofu.org" { services = { "none.v1" = "/" } }
`;
}

/** Files in a temporary folder, with a cache and a home of their own. All is removed when the test ends. */
export class Project {
  /** Holds the project, and is outside it. */
  readonly outside = realpathSync(mkdtempSync(join(tmpdir(), 'tfwalk-test-')));
  readonly directory = join(this.outside, 'project');
  /** It can reach no registry, and git can reach only folders. A test may change it. */
  readonly environment: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    HOME: join(this.outside, 'home'),
    TFWALK_CACHE_DIR: join(this.outside, 'cache'),
    TF_CLI_CONFIG_FILE: join(this.outside, 'home/cli.tfrc'),
    GIT_ALLOW_PROTOCOL: 'file',
    GIT_CONFIG_NOSYSTEM: '1',
  };

  constructor(files: Files = {}) {
    onTestFinished(() => rmSync(this.outside, { recursive: true, force: true }));
    for (const folder of ['project', 'mirror']) mkdirSync(join(this.outside, folder));
    this.write({
      '../home/cli.tfrc': closedRegistries(join(this.outside, 'mirror')),
      '../home/.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n',
      ...files,
    });
  }

  /** A git repository with the files committed on `main`. */
  static committed(files: Files): Project {
    const project = new Project();
    project.git('init', '--quiet');
    project.commit(files);
    return project;
  }

  path(name: string): string {
    return absolutePath(this.directory, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), 'utf8');
  }

  write(files: Files): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      if (content === null) rmSync(this.path(name), { recursive: true });
      else writeFileSync(this.path(name), content);
    }
  }

  link(name: string, target: string): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    symlinkSync(target, this.path(name));
  }

  git(...args: string[]): string {
    const options = { cwd: this.directory, env: this.environment, stdio: 'pipe' } as const;
    return execFileSync('git', args, options).toString().trim();
  }

  /** Writes the files, commits everything, and gives the commit's id. */
  commit(files: Files = {}): string {
    this.write(files);
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', 'Change');
    return this.git('rev-parse', 'HEAD');
  }

  /** Another project that is a clone of this one, made with `git clone FLAGS`. */
  clone(...flags: string[]): Project {
    const clone = new Project();
    clone.git('clone', '--quiet', ...flags, `file://${this.directory}`, '.');
    return clone;
  }

  validate(options: Options = {}): Promise<RunReport> {
    return validate({ workingDirectory: this.directory, environment: this.environment, ...options });
  }

  drift(options: Options = {}): Promise<RunReport> {
    return drift({ workingDirectory: this.directory, environment: this.environment, ...options });
  }

  /** Runs `tfwalk ARGS` in this process, with both streams on a pipe or on a terminal. */
  async cli(args: readonly string[], { isTTY = false } = {}): Promise<CommandResult> {
    const output = { stdout: '', stderr: '' };
    const exitCode = await runCommandLine(args, {
      stdout: { isTTY, write: (text) => (output.stdout += text) },
      stderr: { isTTY, write: (text) => (output.stderr += text) },
      workingDirectory: this.directory,
      environment: this.environment,
    });
    return { exitCode, ...output };
  }

  /** Each finding as `app/main.tf:3 Title`. */
  brief(findings: readonly Finding[]): string[] {
    return findings.map(
      ({ location, summary }) => `${relativePath(this.directory, location.path)}:${location.start.line} ${summary}`,
    );
  }
}

export function findingsOf(report: RunReport): Finding[] {
  return report.roots.flatMap(({ findings }) => findings);
}

export function rootsOf(report: RunReport): string[] {
  return report.roots.map(({ root }) => root);
}
