/** Makes each value once for all roots. A promise is shared while it is pending, and so is its failure. */
export class OnceForAllRoots<Value> {
  readonly #values = new Map<string, { readonly value: Value }>();

  get(key: string, make: () => Value): Value {
    const entry = this.#values.get(key) ?? { value: make() };
    this.#values.set(key, entry);
    return entry.value;
  }
}
