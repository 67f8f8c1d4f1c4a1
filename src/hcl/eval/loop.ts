import type { Diagnostics } from '../../diagnostics/index.js';
import { isSecret, type Value } from '../../values/index.js';
import type { Evaluation } from '../scope.js';
import type { Work } from './budget.js';
import { withheld } from './messages/expressions.js';

/** Runs the turns of a `for` or a splat, and tidies what they report. */
export class Loop {
  readonly #collection: Value;
  readonly #diagnostics: Diagnostics;
  readonly #work: Work;
  #reported: Set<string> | undefined;

  constructor(collection: Value, { diagnostics, work }: Evaluation) {
    this.#collection = collection;
    this.#diagnostics = diagnostics;
    this.#work = work;
  }

  turn<Result>(work: () => Result): Result {
    this.#work.spend(1);
    const before = this.#diagnostics.length;
    const result = work();
    if (this.#diagnostics.length > before) this.#tidy(before);
    return result;
  }

  /** A mistake is reported once however many elements meet it. Elements do not carry their collection's marks. */
  #tidy(from: number): void {
    this.#reported ??= new Set();
    for (const diagnostic of this.#diagnostics.splice(from)) {
      const key = `${diagnostic.subject.start} ${diagnostic.subject.end} ${diagnostic.summary}`;
      if (this.#reported.has(key)) continue;
      this.#reported.add(key);
      this.#diagnostics.push(isSecret(this.#collection) ? withheld(diagnostic, this.#collection) : diagnostic);
    }
  }
}
