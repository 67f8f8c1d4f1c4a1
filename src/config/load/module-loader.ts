import { posix } from 'node:path';
import { noProblems, type Problems } from '../../diagnostics/index.js';
import type { ParsedFile } from '../../hcl/index.js';
import type { FileSystem, Unreadable } from '../../host/index.js';
import { buildModule } from '../decode/module-builder.js';
import type { Dialect } from '../dialect/dialect.js';
import { isConfigurationFile, isOverrideFile, selectFiles } from '../file-names.js';
import type { Module } from '../model.js';
import { checkProviderUse } from './provider-use.js';
import { readSource } from './source-files.js';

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
/** A word before a parenthesis or a comment. In JSON, the space around it may be an escape sequence. */
const FUNCTION_NAME = /(?:\b(?<!\\)|(?<=\\[nrt]))[a-z][a-z\d_]{1,40}(?=\s*(?:[(#]|\/[*/]|\\[nrt]))/g;

/** Parses and decodes each directory once for all roots, keeping those that were used last. */
export class ModuleLoader {
  readonly files: FileSystem;
  /** From least to most recently used. */
  readonly #kept = new Map<string, LoadedModule>();
  #charactersKept = 0;

  constructor(files: FileSystem) {
    this.files = files;
  }

  load(directory: string, dialect: Dialect): LoadedModule | Unreadable {
    const key = `${dialect.name} ${directory}`;
    const loaded = this.#kept.get(key) ?? this.#read(directory, dialect);
    if (typeof loaded === 'string') return loaded;
    this.#forget(key);
    for (const oldest of this.#kept.keys()) {
      if (this.#charactersKept + loaded.characters <= MOST_CHARACTERS_KEPT) break;
      this.#forget(oldest);
    }
    this.#kept.set(key, loaded);
    this.#charactersKept += loaded.characters;
    return loaded;
  }

  #forget(key: string): void {
    this.#charactersKept -= this.#kept.get(key)?.characters ?? 0;
    this.#kept.delete(key);
  }

  #read(directory: string, dialect: Dialect): LoadedModule | Unreadable {
    const entries = this.files.list(directory);
    if (typeof entries === 'string') return entries;
    const problems = noProblems();
    const names = selectFiles(entries, isConfigurationFile, dialect);
    const parse = (name: string): ParsedFile | [] =>
      readSource(this.files, posix.join(directory, name), problems) ?? [];
    const ordinary = names.filter((name) => !isOverrideFile(name)).flatMap(parse);
    const overrides = names.filter(isOverrideFile).flatMap(parse);
    const texts = [...ordinary, ...overrides].map(({ file }) => file.text);
    const isComplete = texts.length === names.length;
    const module = buildModule(directory, { ordinary, overrides, isComplete }, dialect, problems.diagnostics);
    checkProviderUse(module, dialect, problems.diagnostics);
    const functionNames = new Set(texts.flatMap((text) => text.match(FUNCTION_NAME) ?? []));
    return { module, problems, functionNames, characters: texts.reduce((sum, { length }) => sum + length, 0) };
  }
}
