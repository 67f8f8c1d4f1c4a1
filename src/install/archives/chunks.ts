/** Reads a stream piece by piece. It stays one chunk ahead, so that the stream flows while the reader works. */
export class Chunks {
  /** How many bytes have been taken. */
  position = 0;
  readonly #source: AsyncIterator<Buffer>;
  #ahead: Promise<IteratorResult<Buffer>>;
  #putBack: Buffer | undefined;

  constructor(source: AsyncIterable<Buffer>) {
    this.#source = source[Symbol.asyncIterator]();
    this.#ahead = this.#source.next();
  }

  /** Undefined at the end. Once the stream has failed, every call fails likewise. */
  async take(): Promise<Buffer | undefined> {
    const chunk = this.#putBack ?? (await this.#next());
    this.#putBack = undefined;
    this.position += chunk?.length ?? 0;
    return chunk;
  }

  /** Takes exactly so many bytes, or fewer at the end. */
  async takeBytes(count: number): Promise<Buffer> {
    const pieces: Buffer[] = [];
    for (let lacking = count; lacking > 0;) {
      const chunk = await this.take();
      if (!chunk) break;
      pieces.push(chunk.subarray(0, lacking));
      this.putBack(chunk.subarray(lacking));
      lacking -= chunk.length;
    }
    return Buffer.concat(pieces);
  }

  /** Returns the unused end of the last chunk. */
  putBack(rest: Buffer): void {
    this.#putBack = rest.length > 0 ? rest : undefined;
    this.position -= rest.length;
  }

  async skipRest(): Promise<void> {
    while (await this.take());
  }

  async #next(): Promise<Buffer | undefined> {
    const current = this.#ahead;
    this.#ahead = current.then(() => this.#source.next());
    // A failure is for whoever takes that chunk.
    this.#ahead.catch(() => undefined);
    const result = await current;
    return result.done ? undefined : result.value;
  }
}
