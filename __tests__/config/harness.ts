import { posix } from 'node:path';
import {
  loadConfiguration,
  VariableReader,
  ModuleLoader,
  TERRAFORM,
  type Configuration,
  type LoadOptions,
} from '../../src/config/index.js';
import type { Diagnostic, Diagnostics } from '../../src/diagnostics/index.js';
import type { DirectoryEntry, FileSystem, PathKind, Unreadable } from '../../src/host/index.js';

export const REPOSITORY = '/repository';
export const ROOT = `${REPOSITORY}/root`;

/** Contents by path, relative to `ROOT`. */
export type Files = Readonly<Record<string, string>>;

/** Files in memory. Whatever is not below `REPOSITORY` is outside. */
export class MemoryFiles implements FileSystem {
  readonly #texts: ReadonlyMap<string, string>;

  constructor(files: Files) {
    this.#texts = new Map(Object.entries(files).map(([path, text]) => [posix.resolve(ROOT, path), text]));
  }

  read(path: string): Uint8Array | Unreadable {
    const text = this.#texts.get(path);
    if (text !== undefined) return Buffer.from(text);
    const kind = this.kindOf(path);
    return kind === 'directory' || kind === 'outside' ? kind : 'missing';
  }

  isPrivate(): boolean {
    return false;
  }

  kindOf(path: string): PathKind {
    if (!path.startsWith(REPOSITORY)) return 'outside';
    if (this.#texts.has(path)) return 'file';
    return this.#namesIn(path).length > 0 ? 'directory' : 'missing';
  }

  list(directory: string): readonly DirectoryEntry[] | Unreadable {
    const kind = this.kindOf(directory);
    if (kind !== 'directory') return kind === 'outside' ? kind : 'missing';
    return this.#namesIn(directory).map((name) => ({
      name,
      kind: this.kindOf(posix.join(directory, name)),
      isLink: false,
    }));
  }

  #namesIn(directory: string): string[] {
    const prefix = posix.join(directory, '/');
    const below = [...this.#texts.keys()].filter((path) => path.startsWith(prefix));
    return [...new Set(below.map((path) => path.slice(prefix.length).replace(/\/.*/, '')))].sort();
  }
}

export function optionsFor(options: Partial<LoadOptions> = {}): LoadOptions {
  const fetchModule = () => Promise.resolve(undefined);
  return {
    directory: ROOT,
    repositoryDirectory: REPOSITORY,
    testDirectory: 'tests',
    dialect: TERRAFORM,
    fetchModule,
    constants: undefined,
    ...options,
  };
}

/** Loads `ROOT` with its own variable files, whose diagnostics come first. */
export async function load(texts: Files, options: Partial<LoadOptions> = {}): Promise<Configuration> {
  const files = new MemoryFiles(texts);
  const diagnostics: Diagnostics = [];
  const sources = { directory: ROOT, variables: [], environment: {} };
  const constants = new VariableReader(files, sources, { diagnostics, unchecked: [] }).read();
  const configuration = await loadConfiguration(new ModuleLoader(files), optionsFor({ constants, ...options }));
  return { ...configuration, diagnostics: [...diagnostics, ...configuration.diagnostics] };
}

/** `main.tf:2:3 Unsupported argument`, with `warning: ` before a warning's title. */
export function brief({ severity, summary, subject: { file, start } }: Diagnostic): string {
  const { line, column } = file.positionAt(start);
  return `${posix.relative(ROOT, file.path)}:${line}:${column} ${severity === 'warning' ? 'warning: ' : ''}${summary}`;
}

export async function problemsOf(texts: Files, options?: Partial<LoadOptions>): Promise<string[]> {
  return (await load(texts, options)).diagnostics.map(brief);
}
