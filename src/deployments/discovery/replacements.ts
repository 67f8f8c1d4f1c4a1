import { groupBy } from '../../diagnostics/index.js';
import { nameOf, parentOf } from '../../host/index.js';
import { stemOf } from '../file-names.js';
import type { VariablesByFile } from './layering.js';
import { mayBeBase, plain, wordsOf } from './names.js';
import type { FileLayers } from './stacks.js';

/** Tells which values could be replaced if the files were really layered in another way than we guess. */
export class Replacements {
  readonly #variablesByFile: VariablesByFile;
  readonly #stackCount: number;
  readonly #uses: ReadonlyMap<string, readonly string[]>;
  /** For each variable, the files that set it. */
  readonly #setters: ReadonlyMap<string, readonly { readonly path: string }[]>;
  /** Under `envs/prod`, the files such as `envs/prod-eu.tfvars`. */
  readonly #refinements: ReadonlyMap<string, readonly { readonly path: string }[]>;

  constructor(stacks: readonly FileLayers[], variablesByFile: VariablesByFile) {
    this.#variablesByFile = variablesByFile;
    this.#stackCount = stacks.length;
    this.#uses = groupBy(
      stacks.flatMap(({ files }) => files),
      (path) => path,
    );
    const given = [...variablesByFile].flatMap(([path, names]) => names.map((name) => ({ path, name })));
    this.#setters = groupBy(given, ({ name }) => name);
    const shortened = [...variablesByFile.keys()].flatMap((path) => shorterNames(path).map((name) => ({ path, name })));
    this.#refinements = groupBy(shortened, ({ name }) => name);
  }

  /** The variables whose value in this stack another file could replace. `automatic` are set by files loaded by name. */
  in({ files }: FileLayers, automatic: ReadonlySet<string>): string[] {
    const names = new Set([...automatic, ...files.flatMap((path) => this.#variablesByFile.get(path) ?? [])]);
    return [...names].filter((name) => {
      const setters = files.filter((path) => this.#sets(path, name));
      const last = setters.pop();
      if (last === undefined) return this.#setters.has(name);
      if (setters.some((path) => !isBaseFile(path) && !isRefinedBy(path, last))) return true;
      if (this.#refinements.get(fullName(last))?.some(({ path }) => this.#sets(path, name))) return true;
      const isEverywhere = this.#uses.get(last)?.length === this.#stackCount;
      if (!isEverywhere && !isBaseFile(last)) return false;
      return (this.#setters.get(name) ?? []).some(
        ({ path }) => !files.includes(path) && (isEverywhere || parentOf(path) === parentOf(last)),
      );
    });
  }

  #sets(path: string, name: string): boolean {
    return this.#variablesByFile.get(path)?.includes(name) ?? false;
  }
}

function isBaseFile(path: string): boolean {
  return mayBeBase(stemOf(nameOf(path)));
}

function isRefinedBy(path: string, other: string): boolean {
  return shorterNames(other).includes(fullName(path));
}

function fullName(path: string): string {
  return `${parentOf(path)}/${plain(stemOf(nameOf(path)))}`;
}

function shorterNames(path: string): string[] {
  const words = wordsOf(stemOf(nameOf(path)));
  return words.slice(1).map((_, at) => `${parentOf(path)}/${words.slice(0, at + 1).join('-')}`);
}
