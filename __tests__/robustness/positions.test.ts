import fc from 'fast-check';
import { expect, it } from 'vitest';
import { graphemes, SourceFile } from '../../src/diagnostics/index.js';

const CHARACTERS = ['a', '\t', 'é', 'e\u0301', '日', '😀', '🇫🇷', '👩‍👩‍👧', '👍🏽'];
const runs = fc.array(fc.tuple(fc.constantFrom(...CHARACTERS), fc.integer({ min: 1, max: 400 })), { maxLength: 5 });
const lines = runs.map((all) => all.flatMap(([character, count]) => new Array<string>(count).fill(character)));

it('counts columns and bytes on lines of any length', () => {
  const files = fc.array(lines, { minLength: 1, maxLength: 3 });
  const property = fc.property(files, fc.constantFrom('', '\ufeff'), fc.nat(), (all, mark, choice) => {
    const last = all.at(-1) ?? [];
    const column = (choice % (last.length + 1)) + 1;
    const text = mark + all.map((line) => line.join('')).join('\r\n');
    const offset = text.length - last.slice(column - 1).join('').length;
    const byte = Buffer.byteLength(text.slice(0, offset));
    expect(new SourceFile('/main.tf', text).positionAt(offset)).toEqual({ line: all.length, column, byte });
    expect(graphemes(last.join(''))).toEqual(last);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
