import { fieldsOf, parseJson } from '../json.js';
import { unusableAnswer } from './urls.js';

/**
 * What a registry or a mirror answered. A server in trouble, or a proxy before it, may answer 200 with other JSON than was
 * asked for. To read that as an empty list would be to say that no release exists, so a field of the wrong kind throws an
 * `InstallError`. Null counts as empty, since that is how Go writes an empty list.
 */
export class JsonAnswer {
  /** After redirects. */
  readonly url: URL;
  readonly #json: unknown;

  constructor(url: URL, body: Uint8Array) {
    this.url = url;
    this.#json = parseJson(new TextDecoder().decode(body));
    if (this.#json === undefined) throw unusableAnswer(url, 'is not JSON');
    const errors = fieldsOf(this.#json).get('errors');
    if (Array.isArray(errors) && errors.length > 0) throw unusableAnswer(url, 'reports an error');
  }

  has(...path: string[]): boolean {
    return this.#at(path) !== undefined;
  }

  /** Undefined when it is absent. */
  text(...path: string[]): string | undefined {
    const field = this.#at(path) ?? undefined;
    if (field === undefined || typeof field === 'string') return field;
    throw this.#lacks('text', path);
  }

  /** The names of an object's fields. */
  names(...path: string[]): string[] {
    const field = this.#at(path);
    if (typeof field !== 'object' || Array.isArray(field)) throw this.#lacks('object', path);
    return [...fieldsOf(field).keys()];
  }

  /** The strings of a list; or with `name`, that field of each of its objects. */
  texts(path: readonly string[], name?: string): string[] {
    const field = this.#at(path);
    if (field === null) return [];
    if (!Array.isArray(field)) throw this.#lacks('list', path);
    return field.map((item: unknown) => {
      const text = name === undefined ? item : fieldsOf(item).get(name);
      if (typeof text !== 'string') throw this.#lacks('usable list', path);
      return text;
    });
  }

  /** As `texts`, for a list that may be left out. */
  optionalTexts(path: readonly string[], name?: string): string[] {
    return this.has(...path) ? this.texts(path, name) : [];
  }

  #at(path: readonly string[]): unknown {
    return path.reduce<unknown>((parent, name) => {
      if (parent !== undefined && typeof parent !== 'object') throw this.#lacks('field', path);
      return fieldsOf(parent).get(name);
    }, this.#json);
  }

  #lacks(kind: string, path: readonly string[]): Error {
    return unusableAnswer(this.url, `has no ${kind} "${path.at(-1) ?? ''}"`);
  }
}
