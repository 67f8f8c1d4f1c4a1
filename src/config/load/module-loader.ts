import { LRUCache } from 'lru-cache';
import {
  addProblems,
  limitExceeded,
  LIMITS,
  noProblems,
  startOf,
  type Diagnostic,
  type Problems,
  type Unchecked,
} from '../../diagnostics/index.js';
import type { ParsedFile } from '../../hcl/index.js';
import { absolutePath, digestOf, type Unreadable } from '../../host/index.js';
import { buildModule } from '../decode/module-builder.js';
import { dialectId, type Dialect } from '../dialect/dialect.js';
import { isConfigurationFile, isOverrideFile, selectFiles } from '../file-names.js';
import type { Module } from '../model.js';
import { absentFiles } from './absent-files.js';
import { ignoredFiles } from './ignored-code.js';
import { checkProviderUse } from './provider-use.js';
import { parseSource, type SourceFiles } from './source-files.js';
import { excuseUndeclared, undeclaredNames, type UndeclaredName } from './undeclared-names.js';

export interface LoadedModule {
  readonly module: Module;
  /** What is wrong with it wherever it is used. Each root that uses it reports them. */
  readonly problems: Problems;
  /** Every word in it that stands before a parenthesis: the functions that it calls, and perhaps some more. */
  readonly functionNames: ReadonlySet<string>;
  readonly characters: number;
  readonly undeclared: readonly UndeclaredName[];
}

/** Decoded modules take some twenty times the memory of their text, and a repository may have thousands. */
const MOST_CHARACTERS_KEPT = 6_000_000;

/** Decoded modules by their content, so that roots share them whatever view of the files each has. */
export type ModuleCache = LRUCache<string, LoadedModule>;

export function createModuleCache(): ModuleCache {
  return new LRUCache({ maxSize: MOST_CHARACTERS_KEPT, sizeCalculation: ({ characters }) => characters + 1 });
}

/** What git's rules say of the root that is being loaded. */
interface Ignoring {
  /** git ignores the root as a whole. The user has named it, so its configuration is not private. */
  readonly isRootIgnored: boolean;
  /** Whether or not anything is at the path. */
  readonly wouldIgnore: (path: string) => boolean;
}

/** Parses and decodes directories, unless the cache has them as they are now. */
export class ModuleLoader {
  readonly files: SourceFiles;
  readonly #cache: ModuleCache;
  readonly #ignoring: Ignoring;

  constructor(
    files: SourceFiles,
    cache = createModuleCache(),
    ignoring: Ignoring = { isRootIgnored: false, wouldIgnore: () => false },
  ) {
    this.#ignoring = ignoring;
    this.files = files;
    this.#cache = cache;
  }

  /** `queryFiles` are read along with the folder's configuration, as `terraform query` does. */
  load(directory: string, dialect: Dialect, queryFiles: readonly string[] = []): LoadedModule | Unreadable {
    const loaded = this.#loadAsWritten(directory, dialect, queryFiles);
    const isAsWritten = typeof loaded === 'string' || loaded.undeclared.length === 0 || this.#ignoring.isRootIgnored;
    if (isAsWritten) return loaded;
    const absent = ignoredFiles(this.files, directory, this.#ignoring.wouldIgnore);
    // Where git ignores the whole folder, its rules tell nothing of one file.
    if (absent.length === 0 || this.mayBeMade(directory)) return loaded;
    const problems = noProblems();
    addProblems(problems, loaded.problems);
    return { ...loaded, problems, module: excuseUndeclared(loaded.module, loaded.undeclared, absent, problems) };
  }

  #loadAsWritten(directory: string, dialect: Dialect, queryFiles: readonly string[]): LoadedModule | Unreadable {
    const entries = this.files.list(directory);
    if (typeof entries === 'string') return entries;
    const names = [...selectFiles(entries, isConfigurationFile, dialect), ...queryFiles];
    if (names.length > LIMITS.rootFiles.most) {
      return failedModule(directory, dialect, limitExceeded('rootFiles', startOf(directory)));
    }
    const contents = new Map(names.map((name) => [name, this.files.read(absolutePath(directory, name))]));
    const { isRootIgnored, wouldIgnore } = this.#ignoring;
    const absent = absentFiles(directory, entries, contents, wouldIgnore);
    for (const { what } of absent) contents.delete(what);
    const privateNames = isRootIgnored
      ? []
      : names.filter((name) => this.files.isPrivate(absolutePath(directory, name)));
    // A folder that is put together for one Terragrunt unit is of no use to another, so it is not cached.
    if (this.#isComposed(directory, names)) return this.#decode(directory, contents, privateNames, absent, dialect);
    const reasons = absent.map(({ what, reason }) => [what, reason]);
    const digests = Array.from(contents, ([name, content]) => [name, digestOf(content)]);
    const key = JSON.stringify([dialectId(dialect), directory, privateNames, reasons, digests]);
    const loaded = this.#cache.get(key) ?? this.#decode(directory, contents, privateNames, absent, dialect);
    this.#cache.set(key, loaded);
    return loaded;
  }

  #isComposed(directory: string, names: readonly string[]): boolean {
    const { files } = this;
    const isFromElsewhere = (path: string): boolean =>
      files.parserOf?.(path) !== undefined || (files.originOf?.(path) ?? path) !== path;
    const lacksSome = files.lacksFiles?.(directory) === true || files.namesMadeIn?.(directory) !== undefined;
    return lacksSome || names.some((name) => isFromElsewhere(absolutePath(directory, name)));
  }

  /** Whether git ignores a folder that is not there, so that it may be fetched or made before Terraform runs. */
  mayBeMade(directory: string): boolean {
    return !this.#ignoring.isRootIgnored && this.#ignoring.wouldIgnore(absolutePath(directory, 'main.tf'));
  }

  #decode(
    directory: string,
    contents: ReadonlyMap<string, Uint8Array | Unreadable>,
    privateNames: readonly string[],
    absent: readonly Unchecked[],
    dialect: Dialect,
  ): LoadedModule {
    const problems: Problems = { diagnostics: [], unchecked: [...absent] };
    const names = [...contents.keys()];
    const parse = (name: string): ParsedFile | [] => {
      const path = absolutePath(directory, name);
      const origin = this.files.originOf?.(path) ?? path;
      const made = this.files.parserOf?.(path)?.(problems.diagnostics);
      return made ?? parseSource(origin, contents.get(name) ?? 'missing', privateNames.includes(name), problems) ?? [];
    };
    const ordinary = names.filter((name) => !isOverrideFile(name)).flatMap(parse);
    const overrides = names.filter(isOverrideFile).flatMap(parse);
    const parsed = [...ordinary, ...overrides];
    const isComplete = parsed.length === names.length && absent.length === 0 && !this.files.lacksFiles?.(directory);
    const lostNames = this.files.namesMadeIn?.(directory);
    const module = buildModule(
      directory,
      { ordinary, overrides, isComplete, lostNames },
      dialect,
      problems.diagnostics,
    );
    checkProviderUse(module, dialect, problems.diagnostics);
    const functionNames = new Set(parsed.flatMap((file) => [...file.functionNames]));
    const characters = parsed.reduce((sum, { file }) => sum + file.text.length, 0);
    return { module, problems, functionNames, characters, undeclared: undeclaredNames(module, dialect) };
  }
}

/** An empty module with one error, in which any name may have been declared. */
export function failedModule(directory: string, dialect: Dialect, failure: Diagnostic): LoadedModule {
  const diagnostics = [failure];
  const module = buildModule(directory, { ordinary: [], overrides: [], isComplete: false }, dialect, diagnostics);
  return { module, problems: { diagnostics, unchecked: [] }, functionNames: new Set(), characters: 0, undeclared: [] };
}
