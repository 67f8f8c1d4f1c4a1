import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, expect, it } from 'vitest';
import { LIMITS } from '../../src/diagnostics/index.js';
import { outcomeOf } from './console.js';
import { evaluateCall } from './evaluate-call.js';

const OUTSIDE = 'outside the repository';
const top = realpathSync(mkdtempSync(`${tmpdir()}/functions-`));
// Brackets in the root's own path must not be read as a pattern.
const root = `${top}/root [1]`;
mkdirSync(`${root}/loop`, { recursive: true });
writeFileSync(`${top}/outside.txt`, 'outside');
writeFileSync(`${root}/loop/a.txt`, 'a');
writeFileSync(`${root}/large.zip`, Buffer.alloc(LIMITS.fileSize.most + 1));
writeFileSync(`${root}/windows.tftpl`, '%{ for x in items ~}\r\n${x}\r\n%{ endfor ~}\r\n');
writeFileSync(`${root}/misspelt.tftpl`, 'Hello,\n${nmae}');
writeFileSync(
  `${root}/forking.tftpl`,
  '%{ for i in range(n > 0 ? 2 : 0) }${templatefile("forking.tftpl", { n = n - 1 })}%{ endfor }',
);
symlinkSync(`${top}/outside.txt`, `${root}/link.txt`);
symlinkSync(`${root}/loop`, `${root}/loop/again`);
afterAll(() => rmSync(top, { recursive: true }));

it.each([
  { call: 'file("../outside.txt")', type: 'string', reason: OUTSIDE },
  { call: 'file("link.txt")', type: 'string', reason: OUTSIDE },
  { call: 'filebase64("~/key")', type: 'string', reason: OUTSIDE },
  { call: 'filesha256("large.zip")', type: 'string', reason: 'more than 16,777,216 bytes' },
  { call: 'fileexists("../absent")', type: 'bool', reason: OUTSIDE },
  { call: 'fileset("..", "*")', type: 'set', reason: OUTSIDE },
  { call: 'fileset(".", "*.txt")', type: 'set', reason: OUTSIDE },
  { call: 'templatefile("../outside.txt", {})', type: 'dynamic', reason: OUTSIDE },
  { call: 'file(sensitive("../outside.txt"))', type: 'string', reason: OUTSIDE },
  { call: 'textencodebase64("a", "IBM037")', type: 'string', reason: 'character set' },
  { call: 'textdecodebase64("gQ==", "IBM037")', type: 'string', reason: 'character set' },
  { call: 'rsadecrypt("YQ==", "-----BEGIN OPENSSH PRIVATE KEY-----")', type: 'string', reason: 'OpenSSH' },
])('leaves $call unknown, and says why', async ({ call, type, reason }) => {
  const want = {
    value: { kind: 'unknown', type: { kind: type } },
    diagnostics: [],
    unreadable: [expect.stringContaining(reason)],
  };
  expect(await evaluateCall(call, 'terraform', root)).toMatchObject(want);
});

it.each([
  { call: 'fileset("loop", "**")', json: '["a.txt","again/a.txt","again/again/a.txt"]' },
  { call: 'templatefile("windows.tftpl", { items = [1, 2] })', json: '"1\\r\\n2\\r\\n"' },
])('evaluates $call', async ({ call, json }) => {
  expect(outcomeOf(await evaluateCall(call, 'terraform', root))).toMatchObject({ json });
});

it('names the line of a template that uses a missing variable', async () => {
  const { diagnostics } = await evaluateCall('templatefile("misspelt.tftpl", { name = 1 })', 'terraform', root);
  expect(diagnostics[0]?.detail).toContain('it has no key "nmae", which misspelt.tftpl:2 uses. Did you mean "name"?');
});

it('stops templates that multiply', async () => {
  const { diagnostics } = await evaluateCall('templatefile("forking.tftpl", { n = 40 })', 'opentofu', root);
  expect(diagnostics).toMatchObject([{ code: 'limit-exceeded' }]);
});
