/** Anything shorter is no token, and would match ordinary text. */
const SHORTEST_TOKEN = 8;

/** A placeholder such as `not_needed`, which may well be part of an attribute's name. */
const PLAIN_WORDS = /^[a-z_]{1,19}$/;

/**
 * Blanks the job's tokens in what a plugin says. It is given none, but it can read them from our process or from disk.
 * Each is overwritten in place with as many asterisks, so that a protobuf or msgpack message stays whole.
 */
export class Blanker {
  readonly #tokens: readonly string[];

  constructor(tokens: readonly string[]) {
    const real = tokens.filter((token) => token.length >= SHORTEST_TOKEN && !PLAIN_WORDS.test(token));
    const encoded = real.flatMap((token) => [token, `x-access-token:${token}`].map(inBase64));
    // Longest first, since one may hold another.
    this.#tokens = [...new Set([...real, ...encoded])].sort((a, b) => b.length - a.length);
  }

  inBytes(bytes: Buffer): Buffer {
    for (const token of this.#tokens) {
      for (let at = bytes.indexOf(token); at >= 0; at = bytes.indexOf(token, at + 1)) {
        bytes.fill('*', at, at + Buffer.byteLength(token));
      }
    }
    return bytes;
  }

  inText(text: string): string {
    return this.inBytes(Buffer.from(text)).toString();
  }
}

/** actions/checkout keeps the job's token in this form, in git's configuration. */
function inBase64(text: string): string {
  return Buffer.from(text).toString('base64').replace(/=+$/, '');
}
