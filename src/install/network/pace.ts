const STEP_BYTES = 64 * 1024;
const DEADLINE_MS = 30 * 60_000;

/** Aborts a request that never falls silent but hardly moves, which no timeout for silence would catch. */
export class Pace {
  readonly #controller = new AbortController();
  readonly signal: AbortSignal = this.#controller.signal;
  readonly #step: NodeJS.Timeout;
  readonly #deadline: NodeJS.Timeout;

  /** Every 64 KiB must arrive within `stepMs`. */
  constructor(stepMs: number) {
    const abort = (): void => {
      this.#controller.abort(new Error('the server is too slow'));
    };
    this.#step = setTimeout(abort, Math.min(stepMs, DEADLINE_MS));
    this.#deadline = setTimeout(abort, DEADLINE_MS);
  }

  async *watch(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let sinceStep = 0;
    for await (const chunk of body) {
      if ((sinceStep += chunk.length) >= STEP_BYTES) this.#step.refresh();
      sinceStep %= STEP_BYTES;
      yield chunk;
    }
  }

  stop(): void {
    clearTimeout(this.#step);
    clearTimeout(this.#deadline);
  }
}
