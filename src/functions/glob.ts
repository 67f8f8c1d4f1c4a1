// The search of `fileset`. Glob libraries accept malformed patterns that the reference tools refuse, and match with
// backtracking regular expressions, which a hostile pattern can stall.
import { enforceLimit, LIMITS } from '../diagnostics/index.js';
import { absolutePath, isRefusal, pathBelow, type DirectoryEntry } from '../host/index.js';
import { FunctionError } from '../values/index.js';
import type { FunctionContext } from './context.js';
import { GAPS, type Gap } from './gaps.js';
import { re2 } from './libraries.js';
import { ROOT } from './paths.js';
import { compilePattern } from './regexp.js';

const ANY_DEPTH = '**';
const SPECIAL = /[*?[{\\]/;
/** An escaped character, a class, a run of stars, or any one character. */
const TOKEN = /\\.|\[(?:\\.|[^\]\\])+\]|\*+|./gsu;
/** `**` follows symbolic links, but no more than this on one path, so that a loop ends. */
const MOST_LINKS = 2;
/** A link counts as this many paths, since following it takes many system calls. */
const PATHS_PER_LINK = 25;
const MOST_ALTERNATIVES = 1000;
/** No path is longer. */
const LONGEST_PATTERN = 4096;

export interface GlobSyntax {
  /** What may open a class to negate it. */
  readonly negations: string;
  readonly slashesInBraces: boolean;
}

export interface GlobMatches {
  readonly files: ReadonlySet<string>;
  /** Why `files` is incomplete, if it is. */
  readonly gap: Gap | undefined;
}

/** The regular files that a pattern matches, by absolute path. */
export function findFiles(context: FunctionContext, pattern: string, syntax: GlobSyntax): GlobMatches {
  if (pattern.length > LONGEST_PATTERN) throw malformed(`has more than ${LONGEST_PATTERN} characters`);
  const search = new Search(context, syntax);
  const alternatives = expandBraces(pattern, syntax);
  for (const alternative of alternatives) {
    const root = ROOT.exec(alternative)?.[0];
    const segments = alternative.slice(root?.length).split('/').filter(Boolean);
    search.visit(absolutePath(context.baseDirectory, root ?? '.'), segments, 0);
  }
  const [first = ''] = alternatives;
  if (search.files.size === 0) {
    search.gap ??= context.excuseAbsence?.(absolutePath(context.baseDirectory, sampleMatch(first)));
  }
  return search;
}

/** A path that a pattern without braces matches, or comes near to. It can be held against the rules of git. */
export function sampleMatch(pattern: string): string {
  return pattern.replace(TOKEN, (token) => {
    if (token.startsWith('\\')) return token.slice(1);
    return token.startsWith('[') ? token.charAt(1) : SPECIAL.test(token) ? 'x' : token;
  });
}

function malformed(problem: string): FunctionError {
  return new FunctionError(`the pattern ${problem}`);
}

function expandBraces(pattern: string, syntax: GlobSyntax): string[] {
  const open: { before: string[]; alternatives: string[] }[] = [];
  let current = [''];
  for (const [token] of pattern.matchAll(TOKEN)) {
    const group = open.at(-1);
    if (token === '{') {
      open.push({ before: current, alternatives: [] });
      current = [''];
    } else if (group && (token === ',' || token === '}')) {
      const count = group.alternatives.push(...current) * group.before.length;
      if (count > MOST_ALTERNATIVES) throw malformed(`has more than ${MOST_ALTERNATIVES} alternatives`);
      current = token === ',' ? [''] : group.before.flatMap((start) => group.alternatives.map((end) => start + end));
      if (token === '}') open.pop();
    } else {
      if (group && token === '/' && !syntax.slashesInBraces) throw malformed('must not have a slash between braces');
      current = current.map((start) => start + token);
    }
  }
  if (open.length > 0) throw malformed('has a "{" that is never closed');
  return current;
}

function tokenPattern(token: string, { negations }: GlobSyntax): string {
  const literal = (text: string): string => re2.module.RE2JS.quote(text.replace(/\\(.)/gsu, '$1'));
  if (token === '?') return '.';
  if (token.startsWith('*')) return '.*';
  if (token === '[') throw malformed('has a "[" that is never closed');
  if (!token.startsWith('[')) return literal(token);
  const isNegated = negations.includes(token.charAt(1));
  const members = token.slice(isNegated ? 2 : 1, -1).replace(/\\.|[^-]/gsu, literal);
  return `[${isNegated ? '^' : ''}${members}]`;
}

class Search implements GlobMatches {
  readonly files = new Set<string>();
  gap: Gap | undefined;
  readonly #context: FunctionContext;
  readonly #syntax: GlobSyntax;
  /** Each `**` can reach a directory in many ways, and it need be searched only once for the same rest of a pattern. */
  readonly #visited = new Set<string>();
  #listed = 0;

  constructor(context: FunctionContext, syntax: GlobSyntax) {
    this.#context = context;
    this.#syntax = syntax;
  }

  visit(path: string, segments: readonly string[], links: number): void {
    const key = `${path}\0${segments.join('/')}`;
    if (this.gap || this.#visited.has(key)) return;
    this.#visited.add(key);
    enforceLimit('nesting', segments.length);
    const [segment, ...rest] = segments;
    if (segment === undefined) this.#collect(path);
    else if (segment === ANY_DEPTH) this.#descend(path, rest, links);
    else if (!SPECIAL.test(segment)) this.visit(pathBelow(path, segment), rest, links);
    else for (const { name } of this.#matching(path, segment)) this.visit(pathBelow(path, name), rest, links);
  }

  #collect(path: string): void {
    const kind = this.#context.files.kindOf(path);
    if (kind === 'file') this.files.add(path);
    if (isRefusal(kind)) this.gap ??= GAPS[kind];
  }

  #descend(path: string, rest: readonly string[], links: number): void {
    this.visit(path, rest.length > 0 ? rest : ['*'], links);
    for (const { name, kind, isLink } of this.#entries(path)) {
      const followed = links + Number(isLink);
      const mayHoldFiles = kind === 'directory' || isRefusal(kind);
      if (mayHoldFiles && followed <= MOST_LINKS) this.visit(pathBelow(path, name), [ANY_DEPTH, ...rest], followed);
    }
  }

  #matching(directory: string, segment: string): readonly DirectoryEntry[] {
    const entries = this.#entries(directory);
    if (entries.length === 0) return entries;
    const { program } = compilePattern(`(?s)${segment.replace(TOKEN, (token) => tokenPattern(token, this.#syntax))}`);
    return entries.filter(({ name }) => program.testExact(name));
  }

  #entries(directory: string): readonly DirectoryEntry[] {
    const entries = this.#context.files.list(directory);
    if (isRefusal(entries)) this.gap ??= GAPS[entries];
    if (typeof entries === 'string') return [];
    for (const { isLink } of entries) this.#listed += isLink ? PATHS_PER_LINK : 1;
    if (this.#listed > LIMITS.searchedPaths.most) this.gap ??= GAPS['too-many-paths'];
    return entries;
  }
}
