import { withoutNamespace } from '../hcl/index.js';

/** A heavy dependency. Evaluation is synchronous, so it has to be loaded beforehand, by `prepareFunctions`. */
class Library<Module> {
  readonly #import: () => Promise<Module>;
  #module: Module | undefined;

  constructor(importModule: () => Promise<Module>) {
    this.#import = importModule;
  }

  async load(): Promise<void> {
    this.#module ??= await this.#import();
  }

  get module(): Module {
    if (this.#module === undefined) throw new Error('A function was called that prepareFunctions was not told of.');
    return this.#module;
  }
}

export const re2 = new Library(() => import('re2js'));
export const yaml = new Library(async () => (await import('yaml')).default);
export const csv = new Library(() => import('csv-parse/sync'));
export const iconv = new Library(async () => (await import('iconv-lite')).default);
export const ipaddr = new Library(async () => (await import('ipaddr.js')).default);

/** A template may call any function, so the template functions need every library. */
const NEEDED_BY = new Map<Library<unknown>, RegExp>([
  [re2, /^(regex|replace|fileset|template)/],
  [yaml, /^(yamldecode|template)/],
  [csv, /^(csvdecode|template)/],
  [iconv, /^(text(en|de)codebase64|template)/],
  [ipaddr, /^(cidr|template)/],
]);

/** Loads what the functions with these names need. Await it before evaluating a call of any of them. */
export async function prepareFunctions(names: Iterable<string>): Promise<void> {
  const plainNames = Array.from(names, withoutNamespace);
  const needed = [...NEEDED_BY].filter(([, pattern]) => plainNames.some((name) => pattern.test(name)));
  await Promise.all(needed.map(([library]) => library.load()));
}
