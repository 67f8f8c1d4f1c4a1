import { InstallError } from '../errors.js';
import { parseJson } from '../json.js';

/** `a "b" { }`, `a = { b = { } }` and their JSON form all read alike: an entry `a` that holds an entry `b`. */
export interface Entry {
  readonly name: string;
  /** Its text, number or keyword; or those of its list. */
  readonly texts: readonly string[];
  readonly entries: readonly Entry[];
}

type Content = Omit<Entry, 'name'>;

const TOKEN = /\s+|(?:#|\/\/).*|\/\*[^]*?\*\/|("(?:[^"\\\n]|\\.)*"|(?:[\w.+-]|[^\s\0-~])+|[^])/g;
const WORD = /^(?:[\w.+-]|[^\0-~])/;

/**
 * The CLI configuration is in HCL 1, which allows what HCL 2 does not, such as quoted argument names.
 * Only a small part of it is needed here, and an error must quote none of the file.
 */
export function parseHcl1(text: string, file: string): readonly Entry[] {
  return new Parser(text, file).parseFile();
}

class Parser {
  readonly #tokens: readonly RegExpExecArray[];
  readonly #text: string;
  readonly #file: string;
  #at = 0;

  constructor(text: string, file: string) {
    this.#tokens = [...text.matchAll(TOKEN)].filter(([, significant]) => significant !== undefined);
    this.#text = text;
    this.#file = file;
  }

  parseFile(): readonly Entry[] {
    return this.#take('{') ? this.#entriesUntil('}') : this.#entriesUntil(undefined);
  }

  #entriesUntil(end: '}' | undefined): Entry[] {
    const entries: Entry[] = [];
    while (!this.#take(end)) {
      entries.push(this.#entry());
      this.#take(',');
    }
    return entries;
  }

  #entry(): Entry {
    const name = this.#word();
    if (this.#take('=') || this.#take(':') || this.#peek() === '{') return { name, ...this.#content() };
    return { name, texts: [], entries: [this.#entry()] };
  }

  #content(): Content {
    if (this.#take('{')) return { texts: [], entries: this.#entriesUntil('}') };
    if (!this.#take('[')) return { texts: [this.#word()], entries: [] };
    const items: Content[] = [];
    while (!this.#take(']')) {
      items.push(this.#content());
      this.#take(',');
    }
    return { texts: items.flatMap(({ texts }) => texts), entries: items.flatMap(({ entries }) => entries) };
  }

  #word(): string {
    const token = this.#peek() ?? '';
    const word = WORD.test(token) ? token : parseJson(token);
    if (typeof word !== 'string') throw this.#syntaxError();
    this.#at++;
    return word;
  }

  #peek(): string | undefined {
    return this.#tokens[this.#at]?.[0];
  }

  #take(token: string | undefined): boolean {
    if (this.#peek() !== token) return false;
    this.#at++;
    return true;
  }

  /** Quotes nothing of the file, which holds tokens. */
  #syntaxError(): InstallError {
    const line = this.#text.slice(0, this.#tokens[this.#at]?.index).split('\n').length;
    return new InstallError(`The CLI configuration ${this.#file} has a syntax error on line ${line}. Correct it.`);
  }
}
