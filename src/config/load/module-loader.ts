import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { LRUCache } from 'lru-cache';
import { noProblems, type Problems } from '../../diagnostics/index.js';
import type { ParsedFile } from '../../hcl/index.js';
import type { FileSystem, Unreadable } from '../../host/index.js';
import { buildModule } from '../decode/module-builder.js';
import type { Dialect } from '../dialect/dialect.js';
import { isConfigurationFile, isOverrideFile, selectFiles } from '../file-names.js';
import type { Module } from '../model.js';
import { checkProviderUse } from './provider-use.js';
import { parseSource } from './source-files.js';

export interface LoadedModule {
  readonly module: Module;
  /** What is wrong with it wherever it is used. Each root that uses it reports them. */
  readonly problems: Problems;
  /** Every word in it that stands before a parenthesis: the functions that it calls, and perhaps some more. */
  readonly functionNames: ReadonlySet<string>;
  readonly characters: number;
}

/** Decoded modules take some twenty times the memory of their text, and a repository may have thousands. */
const MOST_CHARACTERS_KEPT = 6_000_000;

/** Decoded modules by their content, so that roots share them whatever view of the files each has. */
export type ModuleCache = LRUCache<string, LoadedModule>;

export function createModuleCache(): ModuleCache {
  return new LRUCache({ maxSize: MOST_CHARACTERS_KEPT, sizeCalculation: ({ characters }) => characters + 1 });
}

/** Parses and decodes directories, unless the cache has them as they are now. */
export class ModuleLoader {
  readonly files: FileSystem;
  readonly #cache: ModuleCache;
  readonly #isGenerated: boolean;

  /** A root that git ignores as a whole `isGenerated`. The user has named it, so its configuration is not private. */
  constructor(files: FileSystem, cache = createModuleCache(), isGenerated = false) {
    this.#isGenerated = isGenerated;
    this.files = files;
    this.#cache = cache;
  }

  load(directory: string, dialect: Dialect): LoadedModule | Unreadable {
    const entries = this.files.list(directory);
    if (typeof entries === 'string') return entries;
    const names = selectFiles(entries, isConfigurationFile, dialect);
    const contents = new Map(names.map((name) => [name, this.files.read(posix.join(directory, name))]));
    const hidden = this.#isGenerated ? [] : names.filter((name) => this.files.isPrivate(posix.join(directory, name)));
    const hash = createHash('sha256').update(JSON.stringify([dialect.name, directory, hidden]));
    for (const [name, content] of contents) hash.update(`\0${name}\0${content.length}\0`).update(content);
    const key = hash.digest('base64');
    const loaded = this.#cache.get(key) ?? this.#decode(directory, contents, hidden, dialect);
    this.#cache.set(key, loaded);
    return loaded;
  }

  #decode(
    directory: string,
    contents: ReadonlyMap<string, Uint8Array | Unreadable>,
    privateNames: readonly string[],
    dialect: Dialect,
  ): LoadedModule {
    const problems = noProblems();
    const names = [...contents.keys()];
    const parse = (name: string): ParsedFile | [] =>
      parseSource(
        posix.join(directory, name),
        contents.get(name) ?? 'missing',
        privateNames.includes(name),
        problems,
      ) ?? [];
    const ordinary = names.filter((name) => !isOverrideFile(name)).flatMap(parse);
    const overrides = names.filter(isOverrideFile).flatMap(parse);
    const texts = [...ordinary, ...overrides].map(({ file }) => file.text);
    const isComplete = texts.length === names.length;
    const module = buildModule(directory, { ordinary, overrides, isComplete }, dialect, problems.diagnostics);
    checkProviderUse(module, dialect, problems.diagnostics);
    const functionNames = new Set([...ordinary, ...overrides].flatMap((file) => [...file.functionNames]));
    return { module, problems, functionNames, characters: texts.reduce((sum, { length }) => sum + length, 0) };
  }
}
