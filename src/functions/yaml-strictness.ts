// What Terraform refuses although the YAML specification and the library accept it.
import { tokensOf, type YamlToken } from './yaml-tokens.js';

export interface YamlRefusal {
  readonly offset: number;
  readonly problem: string;
}

const MAY_BE_REFUSED = /[\t&%]/;
/** A `?` or `:` ends the name. */
const ANCHOR = /^&[\w-]+($|[?:])/;
const OTHER_VERSION = /^%YAML\s+(?!1\.1\b)\S/;

export function firstRefusal(text: string): YamlRefusal | undefined {
  if (!MAY_BE_REFUSED.test(text)) return undefined;
  const tabs = new TabFinder();
  for (const token of tokensOf(text)) {
    const problem = tabs.isRefused(token) ? 'Terraform allows no tab there; use spaces' : problemWith(token);
    if (problem) return { offset: token.start + Math.max(0, token.text.indexOf('\t')), problem };
  }
  return undefined;
}

function problemWith({ type, text }: YamlToken): string | undefined {
  if (type === 'anchor' && !ANCHOR.test(text)) return 'the name of an anchor takes only A to Z, digits, "-" and "_"';
  if (type === 'directive-line' && OTHER_VERSION.test(text)) return 'Terraform reads only YAML 1.1; remove this line';
  return undefined;
}

/** Terraform takes a tab for indentation wherever a key could follow, also on a line that is otherwise empty. */
class TabFinder {
  /** The column of the mapping or list whose entry is being read. */
  #indent = -1;
  /** Where the entry's first word on this line stands, once there is one. */
  #wordColumn: number | undefined;
  #isAfterPlain = false;
  /** The `|` or `>` whose lines come next. */
  #header: string | undefined;

  isRefused(token: YamlToken): boolean {
    const { type, text, column, depth } = token;
    if (type === 'space') return text.includes('\t') && this.#refusesTabAt(column + text.indexOf('\t'), depth);
    if (type === null && this.#header !== undefined) return this.#refusesLines(text, this.#header);
    if (type === 'newline') this.#wordColumn = undefined;
    else if (text !== '') this.#pass(token);
    return type === null && indentsWithTab(text, this.#indent + 1);
  }

  #refusesTabAt(column: number, depth: number): boolean {
    if (this.#wordColumn !== undefined) return false;
    // A plain scalar takes in the white space after it, as long as that is indented.
    return this.#isAfterPlain ? column <= this.#indent : depth === 0;
  }

  #refusesLines(lines: string, header: string): boolean {
    this.#header = this.#wordColumn = undefined;
    const stated = /\d/.exec(header)?.[0];
    if (stated) return indentsWithTab(lines, Math.max(0, this.#indent) + Number(stated));
    const [, spaces = '', first] = /^(?: *\n)*( *)(.?)/.exec(lines) ?? [];
    return first === '\t' || indentsWithTab(lines, spaces.length);
  }

  #pass({ type, text, column, depth }: YamlToken): void {
    this.#isAfterPlain = type === null;
    if (type === 'block-scalar-header') this.#header = text;
    const isIndicator = depth === 0 && type?.endsWith('-ind') === true;
    if (isIndicator) this.#indent = this.#wordColumn ?? column;
    else this.#wordColumn ??= column;
  }
}

function indentsWithTab(lines: string, indent: number): boolean {
  return Array.from(lines.matchAll(/^ *\t/gm)).some(([start]) => start.length <= indent);
}
