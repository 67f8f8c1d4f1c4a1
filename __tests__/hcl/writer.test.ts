import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SourceFile, type Diagnostics } from '../../src/diagnostics/index.js';
import { evaluateConstant, parseExpression, writeBody, writeValue } from '../../src/hcl/index.js';
import { identical, numberValue, stringValue, type Value } from '../../src/values/index.js';
import { literalValue } from './arbitraries.js';
import { WRITABLE_SAMPLE } from './sample.js';

function readsBack(value: Value): boolean {
  const diagnostics: Diagnostics = [];
  const read = evaluateConstant(
    parseExpression(new SourceFile('<written>', writeValue(value)), diagnostics),
    diagnostics,
  );
  return diagnostics.length === 0 && identical(read, value);
}

it('writes values that read back the same', () => {
  fc.assert(fc.property(literalValue, readsBack), { seed: 1, numRuns: 2000 });
  expect([Infinity, -Infinity].map((number) => readsBack(numberValue(number)))).toEqual([true, true]);
});

it('escapes what would begin a sequence', () => {
  expect(writeValue(stringValue('${a} %{b} $ % "\\\n\x01'))).toBe(
    String.raw`"$$` + String.raw`{a} %%{b} $ % \"\\\n\u0001"`,
  );
});

it('lays out arguments, blocks and comments', () => {
  expect(writeBody(WRITABLE_SAMPLE)).toBe(`# First line.
#
# Third line.
resource "local_file" "a" {
  content = "a"
  id      = "b"
  tags = {
    "a b" = [1, -2]
    "for" = {}
    z     = 1
  }

  lifecycle {}
}
`);
});
