import type { Diagnostics } from '../../diagnostics/index.js';
import { isSecret, type Value } from '../../values/index.js';
import type { Evaluation } from '../scope.js';
import { withoutDetail } from './messages/expressions.js';
import type { Work } from './work.js';

/** Runs the iterations of a `for` or a splat, counts them as work, and filters what they report. */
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

  iterate<Result>(run: () => Result): Result {
    this.#work.spend(1);
    const before = this.#diagnostics.length;
    const result = run();
    if (this.#diagnostics.length > before) this.#filterReported(before);
    return result;
  }

  /** Drops repeats of one mistake. Hides the details if the collection is secret, since its elements are not marked. */
  #filterReported(from: number): void {
    this.#reported ??= new Set();
    for (const diagnostic of this.#diagnostics.splice(from)) {
      const key = `${diagnostic.subject.start} ${diagnostic.subject.end} ${diagnostic.summary}`;
      if (this.#reported.has(key)) continue;
      this.#reported.add(key);
      this.#diagnostics.push(isSecret(this.#collection) ? withoutDetail(diagnostic, this.#collection) : diagnostic);
    }
  }
}
