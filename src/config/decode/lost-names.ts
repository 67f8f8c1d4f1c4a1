import { textOf, type Range } from '../../diagnostics/index.js';
import type { Block } from '../../hcl/index.js';

/** The words in text that could not be read. One of them may have been a declaration, so its absence proves nothing. */
export class LostNames {
  readonly #words = new Set<string>();
  #isAnyPossible = false;

  /** For a file that could not be read at all. */
  addEverything(): void {
    this.#isAnyPossible = true;
  }

  addNames(names: readonly string[]): void {
    for (const name of names) this.#words.add(name);
  }

  add(range: Range): void {
    for (const [word] of textOf(range).matchAll(/[\p{L}\p{N}_-]+/gu)) this.#words.add(word);
  }

  /** Adds a range except for the blocks that were read whole. In JSON it adds all, since blocks there share labels. */
  addAround(whole: Range, blocks: readonly Block[]): void {
    const { file } = whole;
    let { start } = whole;
    for (const { range, broken } of file.path.endsWith('.json') ? [] : blocks) {
      if (broken) continue;
      this.add({ file, start, end: range.start });
      start = range.end;
    }
    this.add({ file, start, end: whole.end });
  }

  has(name: string): boolean {
    return this.#isAnyPossible || this.#words.has(name);
  }
}
