import { constants, generateKeyPairSync, publicEncrypt } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createFunctions } from '../../src/functions/index.js';
import { writeValue } from '../../src/hcl/index.js';
import { diskIn } from '../support/host.js';
import { stringValue } from '../../src/values/index.js';
import { evaluateCall } from './evaluate-call.js';
import signatures from './signatures.json' with { type: 'json' };

const literal = (text: string): string => writeValue(stringValue(text));

describe.each(['terraform', 'opentofu'] as const)('the functions of %s', (dialect) => {
  const functions = createFunctions({
    dialect,
    files: diskIn('/nowhere'),
    baseDirectory: '/',
    homeDirectory: '/',
    onUnreadable: () => undefined,
  });
  // `signatures.json` is from `metadata functions -json`, which leaves out the two that only say they were removed.
  const listed = [...signatures.both, ...signatures[dialect], 'list(vals...)', 'map(vals...)'];

  it('are exactly those that the tool lists', () => {
    expect([...functions.keys()].sort()).toEqual(listed.map((signature) => signature.replace(/\(.*/, '')).sort());
  });

  it('name their parameters as the tool does', () => {
    const ours = [...functions].flatMap(([name, callable]) => {
      if (callable.kind === 'special-form') return [];
      const variadic = callable.variadic ? [`${callable.variadic.name}...`] : [];
      return `${name}(${[...callable.params.map((param) => param.name), ...variadic].join(', ')})`;
    });
    expect(ours.filter((signature) => !listed.includes(signature))).toEqual([]);
  });
});

it.each(['timestamp()', 'plantimestamp()', 'uuid()', 'bcrypt("a", 4)'])('%s is an unknown string', async (call) => {
  expect(await evaluateCall(call)).toMatchObject({
    value: { kind: 'unknown', type: { kind: 'string' } },
    diagnostics: [],
  });
});

it.each([
  { call: 'uper("a")', detail: 'There is no built-in function "uper". Did you mean "upper"?', fix: 'upper' },
  { call: 'core::lenght([])', detail: 'There is no built-in function "lenght". Did you mean "length"?', fix: 'length' },
  {
    call: 'urldecode("a")',
    detail: 'There is no built-in function "urldecode". Only OpenTofu has it.',
    fix: undefined,
  },
])('advises on $call', async ({ call, detail, fix }) => {
  const { diagnostics } = await evaluateCall(call);
  expect(diagnostics.map((found) => [found.detail, found.fix?.edits[0]?.text])).toEqual([[detail, fix]]);
});

it.each([
  'cidrhost(SECRET, 1)',
  'file(SECRET)',
  'filemd5(SECRET)',
  'jsondecode(SECRET)',
  'lookup({}, SECRET)',
  'regex("x", SECRET)',
  'timeadd(SECRET, "1h")',
  'convert(SECRET, number)',
  'templatefile("templates/plain.tftpl", { ("${SECRET} x") = 1 })',
  '[for t in ["$${${SECRET}}"] : templatestring(t, {})]',
  '[for t in ["$${ {a = 1}[b] }"] : templatestring(t, { b = SECRET })]',
])('keeps a sensitive value out of the failure of %s', async (call) => {
  const { diagnostics } = await evaluateCall(call.replace('SECRET', 'sensitive("hunter2")'));
  expect(diagnostics).toHaveLength(1);
  expect(diagnostics[0]?.detail).not.toContain('hunter2');
});

describe('a result too large to build', () => {
  const MEBIBYTE = 'format("%1048576s", "")';
  it.each([
    ['format("%999999999999s", "")', 'characters'],
    ['format("%.999999999999f", 1)', 'characters'],
    ['formatlist("%9999999d", range(1000))', 'characters'],
    ['indent(1e15, "a\\nb")', 'characters'],
    [`join(${MEBIBYTE}, range(1000))`, 'characters'],
    [`replace(format("%1000s", ""), " ", ${MEBIBYTE})`, 'characters'],
    [`replace(format("%1000s", ""), "/ /", ${MEBIBYTE})`, 'characters'],
    [`[for s in [${MEBIBYTE}] : jsonencode([for n in range(1000) : s])]`, 'characters'],
    ['split(" ", format("%3000000s", ""))', 'elements'],
    ['setproduct(range(1000), range(1000), range(1000))', 'elements'],
    [`jsondecode("${'['.repeat(1000)}${']'.repeat(1000)}")`, 'nesting'],
    [`yamldecode("${'['.repeat(300)}${']'.repeat(300)}")`, 'nesting'],
    ['yamldecode("- &a0 [1, 1]\\n%{ for n in range(60) }- &a${n + 1} [*a${n}, *a${n}]\\n%{ endfor }")', 'elements'],
    ['templatefile("templates/endless.tftpl", {})', 'templates calling templates'],
  ])('is refused, case %#', async (call, limit) => {
    const { diagnostics } = await evaluateCall(call, 'opentofu');
    expect(diagnostics).toMatchObject([{ code: 'limit-exceeded', detail: expect.stringContaining(limit) }]);
  });
});

describe('rsadecrypt', () => {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const ciphertext = publicEncrypt({ key: publicKey, padding: constants.RSA_PKCS1_PADDING }, Buffer.from('pässword'));

  it.each(['pkcs1', 'pkcs8'] as const)('reads a %s key', async (type) => {
    const key = literal(privateKey.export({ type, format: 'pem' }).toString());
    expect((await evaluateCall(`rsadecrypt("${ciphertext.toString('base64')}", ${key})`)).value).toEqual(
      stringValue('pässword'),
    );
    expect((await evaluateCall(`rsadecrypt("AQ==", ${key})`)).diagnostics).toMatchObject([{ code: 'function-failed' }]);
  });
});

describe('encoding and then decoding', () => {
  const settings = { seed: 1, numRuns: 200 };
  const text = fc.string({ unit: fc.constantFrom(...'a "\\\n\t:#-é😀', 'long enough to reach the line width') });
  const document = fc
    .jsonValue({ maxDepth: 3, stringUnit: text })
    .map((value) => `jsondecode(${literal(JSON.stringify(value))})`);

  it.each(['json', 'yaml'])('gives the same value through %s', async (format) => {
    const property = fc.asyncProperty(document, async (value) => {
      expect((await evaluateCall(`${format}decode(${format}encode(${value})) == ${value}`)).value).toMatchObject({
        value: true,
      });
    });
    await fc.assert(property, settings);
  });

  it('gives the same text through gzip', async () => {
    const property = fc.asyncProperty(text, async (original) => {
      const { value } = await evaluateCall(`base64gzip(${literal(original)})`);
      expect(gunzipSync(Buffer.from(value.kind === 'string' ? value.value : '', 'base64')).toString()).toBe(original);
    });
    await fc.assert(property, settings);
  });
});
