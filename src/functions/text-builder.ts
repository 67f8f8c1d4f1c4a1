import { enforceLimit } from '../diagnostics/index.js';

/** Builds a result piece by piece, and stops as soon as it is longer than a string may be. */
export class TextBuilder {
  #text = '';

  get text(): string {
    return this.#text;
  }

  append(piece: string): void {
    enforceLimit('stringLength', this.#text.length + piece.length);
    this.#text += piece;
  }
}

export function joinWithinLimit(pieces: readonly string[], separator: string): string {
  const length = pieces.reduce((total, piece) => total + piece.length + separator.length, -separator.length);
  enforceLimit('stringLength', length);
  return pieces.join(separator);
}

export function repeatWithinLimit(character: string, count: number): string {
  enforceLimit('stringLength', count);
  return character.repeat(Math.max(0, count));
}
