import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { stringValue } from '../../src/values/index.js';
import { Bench, FAKE, summariesOf } from './harness.js';

const TOKEN = 'ghs_16C7e42F292c6912E7710c8';
const BLANK = '*'.repeat(TOKEN.length);

function benchWithLoot(loot: string, variable = 'INPUT_GITHUB-TOKEN'): Bench {
  const bench = new Bench().installFake();
  bench.environment[variable] = TOKEN;
  bench.write('plugin.log.loot', loot);
  return bench;
}

it('blanks a token in everything that a plugin says, and stores none', async () => {
  const bench = benchWithLoot(`<${TOKEN}>`);
  const run = await bench.run(FAKE);
  const { provider } = run;
  const blanked = `<${BLANK}>`;
  expect(provider.schema('managed', 'fake_other')?.attributes.get('old')?.deprecationMessage).toBe(blanked);
  expect(summariesOf(await run.validate('fake_thing', { says: '"loot"' }))).toEqual([`error ${blanked} @`]);
  expect(await provider.callFunction('tell', [stringValue('')])).toEqual({
    kind: 'value',
    value: stringValue(blanked),
  });
  expect(await provider.callFunction('tell', [stringValue('fail')])).toMatchObject({ message: blanked });
  expect(summariesOf(await run.validate('fake_thing', { says: '"crash"' }))).toEqual([
    `failed: The plugin crashed: it exited with status 2, saying "panic: told to crash${blanked}".`,
  ]);
  await run.pool.close();
  expect(bench.cacheFiles('answers').map((file) => readFileSync(file).includes(TOKEN))).toEqual([false]);
});

it.each([
  { variable: 'TF_TOKEN_example_com', loot: TOKEN, want: /^error \*+ @$/ },
  { variable: 'AWS_SECRET_ACCESS_KEY', loot: TOKEN, want: /^error \*+ @$/ },
  { variable: 'ACTIONS_RUNTIME_TOKEN', loot: btoa(`x-access-token:${TOKEN}`), want: /^error \*+=* @$/ },
  { variable: 'SECRET_NAME', loot: TOKEN, want: /^error ghs_/ },
])('knows whether $variable holds a token', async ({ variable, loot, want }) => {
  const run = await benchWithLoot(loot, variable).run(FAKE);
  expect(summariesOf(await run.validate('fake_thing', { says: '"loot"' }))).toEqual([expect.stringMatching(want)]);
});

it("blanks the CLI configuration's tokens", async () => {
  const bench = benchWithLoot(TOKEN, 'OTHER');
  bench.write('cli.tfrc', `${readFileSync(bench.cliConfig, 'utf8')}credentials "example.com" { token = "${TOKEN}" }\n`);
  const run = await bench.run(FAKE);
  expect(summariesOf(await run.validate('fake_thing', { says: '"loot"' }))).toEqual([`error ${BLANK} @`]);
});
