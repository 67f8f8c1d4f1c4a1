import type { Diagnostics, Range } from '../../diagnostics/index.js';
import { duplicateDeclaration, missingBase } from '../messages/declarations.js';
import type { Decoding } from './decoding.js';
import type { LostNames } from './lost-names.js';

interface DeclarationTitles {
  /** For a name that is declared twice. */
  readonly duplicate: string;
  /** For an override of a name that is not declared. */
  readonly missing: string;
}

/** A module's declarations of one kind. Of two with the same name, the first stays. */
export class Declarations<Item> {
  readonly byName = new Map<string, Item>();
  readonly #placeOf: (item: Item) => Range;
  readonly #lost: LostNames;

  constructor(placeOf: (item: Item) => Range, lost: LostNames) {
    this.#placeOf = placeOf;
    this.#lost = lost;
  }

  declare(name: string, item: Item, duplicateTitle: string, diagnostics: Diagnostics): void {
    const first = this.byName.get(name);
    if (first === undefined) this.byName.set(name, item);
    else diagnostics.push(duplicateDeclaration(duplicateTitle, name, this.#placeOf(item), this.#placeOf(first)));
  }

  /** Declares a name, or in an override file changes its declaration, which `decode` is then given. */
  add(name: string, decode: (base: Item | undefined) => Item, titles: DeclarationTitles, decoding: Decoding): void {
    const { diagnostics, isOverride } = decoding;
    const base = isOverride ? this.byName.get(name) : undefined;
    const item = decode(base);
    if (!isOverride) this.declare(name, item, titles.duplicate, diagnostics);
    else if (base !== undefined) this.byName.set(name, item);
    else if (!this.#lost.has(name.slice(name.lastIndexOf('.') + 1))) {
      diagnostics.push(missingBase(titles.missing, name, this.byName.keys(), this.#placeOf(item)));
    }
  }
}
