import { expect, it } from 'vitest';
import { parseFile } from '../../src/hcl/index.js';

it.each([
  {
    path: 'main.tf',
    text: 'a = core::upper /* (x) */ ("${lower("regex(")}") # cidrhost(',
    want: ['core::upper', 'lower'],
  },
  {
    path: 'main.tf.json',
    text: String.raw`{ "a": ["${'$'}{yamldecode\u0028\"a: 1\")}", "csvdecode(x)"] }`,
    want: ['yamldecode'],
  },
])('lists the functions that $path calls', ({ path, text, want }) => {
  expect([...parseFile(path, Buffer.from(text), []).functionNames]).toEqual(want);
});
