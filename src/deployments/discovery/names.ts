// What people mean by the names of files and folders. Pairing rests on variables; names only settle what those leave open.

const SAMPLE_FOLDER = /^(?:examples?|samples?|templates?|fixtures?|testdata|tests|specs?|docs?|snippets|skeletons?)$/;
const SAMPLE_WORD = /^(?:examples?|samples?|templates?|fixtures?|tpl|tmpl|dummy|mocks?|skeleton|dist|invalid)$/;
const STAGE =
  /^(?:dev|devel|develop|development|test|testing|tst|qa|uat|sit|int|integration|stage|staging|stg|pre-?prod(?:uction)?|non-?prod|prod|prd|production|live|sandbox|sbx|sbox|demo|perf)\d*$/;
const BASE = /^(?:common|base|defaults|globals|all|general|terraform)$/;
/** Often a base, but also the name of a workspace or an account. */
const BASE_OR_STAGE = /^(?:default|global|shared|main)$/;
const LAST_WORD = /^(?:overrides?|local|secrets?)$/;
const LIBRARY = /(?:^|-)(?:modules?|lib)(?:-|$)/;

export function wordsOf(name: string): string[] {
  return name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** One spelling for `Prod_EU`, `prod.eu` and `prod-eu`. */
export function plain(name: string): string {
  return wordsOf(name).join('-');
}

/** Whether the words of `part` stand in `whole`, in a row. */
export function mentions(whole: string, part: string): boolean {
  return `-${whole}-`.includes(`-${part}-`);
}

/** Every `part` that one of these plain names `mentions`, so that it can be looked up rather than searched for. */
export function mentionedIn(names: readonly string[]): Set<string> {
  const parts = new Set<string>();
  for (const words of names.map((name) => name.split('-'))) {
    for (const start of words.keys()) {
      for (let end = start + 1; end <= words.length; end++) parts.add(words.slice(start, end).join('-'));
    }
  }
  return parts;
}

export function isSampleFolder(name: string): boolean {
  return SAMPLE_FOLDER.test(plain(name));
}

export function isSampleName(stem: string): boolean {
  return wordsOf(stem).some((word) => SAMPLE_WORD.test(word));
}

export function isStage(name: string): boolean {
  return STAGE.test(plain(name));
}

export function isBase(name: string): boolean {
  return BASE.test(plain(name));
}

export function mayBeBase(name: string): boolean {
  return isBase(name) || BASE_OR_STAGE.test(plain(name));
}

/** Whether a layer of this name goes over the others. */
export function isLastLayer(name: string): boolean {
  return wordsOf(name).some((word) => LAST_WORD.test(word));
}

export function isLibraryFolder(name: string): boolean {
  return LIBRARY.test(plain(name));
}

/** The names on the way from a folder down to a path. */
export function namesBelow(folder: string, path: string): string[] {
  return path
    .slice(folder.length)
    .split('/')
    .filter((name) => name !== '');
}
