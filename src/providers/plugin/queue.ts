/** Runs tasks in the order given, at most `width` at a time. */
export class Queue {
  width: number;
  #running = 0;
  readonly #waiting = new Set<() => void>();

  constructor(width: number) {
    this.width = width;
  }

  async run<T>(task: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      this.#waiting.add(start);
      this.#advance();
    });
    try {
      return await task();
    } finally {
      this.#running -= 1;
      this.#advance();
    }
  }

  #advance(): void {
    for (const start of this.#waiting) {
      if (this.#running >= this.width) return;
      this.#waiting.delete(start);
      this.#running += 1;
      start();
    }
  }
}
