import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseModuleSource, TERRAFORM, type Dialect, type ProviderNeed } from '../../src/config/index.js';
import { SourceFile, type Problems } from '../../src/diagnostics/index.js';
import { PLATFORM } from '../../src/host/environment.js';
import { Cache, Host } from '../../src/host/index.js';
import { Installer, type InstallerOptions, type ProviderPackage } from '../../src/install/index.js';
import type { Project } from '../support/project.js';
import type { ArchiveFiles } from '../support/registry-archives.js';

export const DEMO = 'registry.terraform.io/acme/demo';
/** The line that asks for a dependency. */
export const ASKING_LINE = { file: new SourceFile('/main.tf', 'source = "..."'), start: 0, end: 6 };

export interface Outcome extends Problems {
  /** Of each diagnostic: `code: Title`. */
  readonly titles: string[];
  readonly detail: string | undefined;
}

/** One run of tfwalk, as far as installing goes. A new one shares only the cache with the last. */
export class Run {
  readonly installer: Installer;
  readonly #project: Project;
  readonly #dialect: Dialect;

  constructor(project: Project, options: Partial<InstallerOptions> = {}, dialect = TERRAFORM) {
    const { environment, directory } = project;
    const cache = new Cache(project.path('../cache'));
    const host = new Host({ environment, repositoryDirectory: directory });
    this.installer = new Installer({
      cache,
      host,
      environment,
      offline: false,
      repositoryDirectory: directory,
      ...options,
    });
    this.#project = project;
    this.#dialect = dialect;
  }

  async select(address = DEMO, ...texts: string[]): Promise<Outcome & { chosen: ProviderPackage | undefined }> {
    const need: ProviderNeed = {
      address,
      constraints: texts.map((text) => ({ text, range: ASKING_LINE })),
      range: ASKING_LINE,
    };
    const root = { rootDirectory: this.#project.directory, dialect: this.#dialect };
    const problems = { diagnostics: [...this.installer.lockFileProblems(root)], unchecked: [] };
    return { chosen: await this.installer.selectProvider(need, root, problems), ...outcomeOf(problems) };
  }

  /** What the plugin's file holds; or why it could not be had, whether at its choice or at its download. */
  async plugin(address = DEMO, ...texts: string[]): Promise<string | undefined> {
    const { chosen, detail } = await this.select(address, ...texts);
    return chosen ? chosen.executable().then((file) => readFileSync(file, 'utf8'), String) : detail;
  }

  /** `main` is what the module's main.tf holds. */
  async module(
    text: string,
    constraint?: string,
  ): Promise<Outcome & { main?: string; version?: string; directory?: string }> {
    const source = parseModuleSource(text, this.#dialect.registryHost);
    if (source.kind === 'problem' || source.kind === 'local') throw new Error(`${text} is not a remote source`);
    const problems = { diagnostics: [], unchecked: [] };
    const request = { source, constraint, key: 'network', range: ASKING_LINE, rootDirectory: this.#project.directory };
    const fetched = await this.installer.fetchModule(request, problems);
    return {
      ...fetched,
      main: fetched && readFileSync(`${fetched.directory}/main.tf`, 'utf8'),
      ...outcomeOf(problems),
    };
  }
}

function outcomeOf(problems: Problems): Outcome {
  const { diagnostics } = problems;
  return {
    ...problems,
    titles: diagnostics.map(({ code, summary }) => `${code}: ${summary}`),
    detail: diagnostics[0]?.detail,
  };
}

/** A package whose plugin is only text, which tells where it came from. */
export function demoPackage(text: string): ArchiveFiles {
  return { LICENSE: 'Free', 'terraform-provider-demo_v1': text };
}

/** A package's files in the unpacked layout of a mirror. */
export function unpacked(folder: string, version: string, files: ArchiveFiles, address = DEMO): ArchiveFiles {
  const prefix = `${folder}/${address}/${version}/${PLATFORM}`;
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${prefix}/${name}`, content]));
}

export function lockFile(version: string, hashes: readonly string[] = [], address = DEMO): ArchiveFiles {
  const recorded = hashes.length > 0 ? `  hashes = ${JSON.stringify(hashes)}\n` : '';
  return { '.terraform.lock.hcl': `provider "${address}" {\n  version = "${version}"\n${recorded}}\n` };
}

export function filesBelow(directory: string): string[] {
  const entries = readdirSync(directory, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
}
