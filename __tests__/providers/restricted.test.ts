import { readdirSync, statSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { OPENTOFU } from '../../src/config/index.js';
import { impliedType } from '../../src/providers/index.js';
import { Bench, FAKE, hashicorp, summariesOf } from './harness.js';

vi.setConfig({ testTimeout: 120_000 });

const SHIPPED = new URL('../../schemas/', import.meta.url);

describe('allowed providers', () => {
  it.each(['*', '**', 'acme/*', 'ACME/fake', 'registry.terraform.io/acme/*', '*/acme/{fake,other}'])(
    '%s allows the plugin',
    async (glob) => {
      const run = await new Bench().installFake().run(FAKE, { allowedProviders: [glob] });
      expect([run.diagnostics, run.provider.origin]).toEqual([[], 'plugin']);
    },
  );

  it.each([[[]], [['']], [['hashicorp/*']], [['acme']], [['example.com/acme/*']], [['!hashicorp/*']]])(
    '%j never starts it',
    async (allowedProviders) => {
      const bench = new Bench().installFake();
      const { isAbsent, diagnostics, unchecked } = await bench.run(FAKE, { allowedProviders });
      expect([isAbsent, bench.events('pid')]).toEqual([true, []]);
      expect(diagnostics).toMatchObject([{ severity: 'warning', code: 'provider-not-allowed' }]);
      expect(unchecked).toMatchObject([{ what: FAKE, failed: false }]);
    },
  );

  it('still uses the stored schema of a refused plugin', async () => {
    const bench = new Bench().installFake();
    await (await bench.run(FAKE)).pool.close();
    const run = await bench.run(FAKE, { allowedProviders: [] });
    expect(run.diagnostics).toMatchObject([{ code: 'provider-not-allowed' }]);
    expect(await run.validate('fake_thing', {})).toMatchObject({ kind: 'unanswered', failed: false });
    expect(bench.events('pid')).toHaveLength(1);
  });

  it.each([
    { allowCheckoutPlugins: true, codes: [], starts: 1 },
    { allowCheckoutPlugins: false, codes: ['provider-not-allowed'], starts: 0 },
  ])('starts a plugin in the checkout: $allowCheckoutPlugins', async ({ allowCheckoutPlugins, codes, starts }) => {
    const bench = new Bench().installFake('', 'checkout/.terraform/providers');
    const { diagnostics } = await bench.run(FAKE, { allowCheckoutPlugins });
    expect(diagnostics.map(({ code }) => code)).toEqual(codes);
    expect(bench.events('pid')).toHaveLength(starts);
  });
});

it('reports a provider that cannot be had once, although its schema is shipped', async () => {
  const { isAbsent, diagnostics, unchecked } = await new Bench().installFake().run(hashicorp('aws'));
  expect([isAbsent, diagnostics.map(({ severity }) => severity), unchecked.length]).toEqual([true, ['error'], 1]);
});

describe('offline', () => {
  it('leaves a provider with no stored schema unchecked, by choice', async () => {
    const bench = new Bench().installFake();
    const { isAbsent, diagnostics, unchecked } = await bench.run(FAKE, { offline: true });
    expect([isAbsent, bench.events('pid')]).toEqual([true, []]);
    expect(diagnostics).toMatchObject([{ severity: 'warning', code: 'provider-offline' }]);
    expect(unchecked).toMatchObject([{ what: FAKE, failed: false }]);
  });

  it('gives remembered answers, and no others', async () => {
    const bench = new Bench().installFake();
    const online = await bench.run(FAKE);
    await online.validate('fake_thing', { says: '"reject a"' });
    await online.pool.close();
    const run = await bench.run(FAKE, { offline: true });
    expect(run.diagnostics).toEqual([]);
    expect(summariesOf(await run.validate('fake_thing', { says: '"reject a"' }))).toEqual(['error reject a @']);
    expect(await run.validate('fake_thing', { says: '"b"' })).toMatchObject({ kind: 'unanswered', failed: false });
    expect(bench.events('pid')).toHaveLength(1);
  });

  it.each([
    { version: '6.46.0' },
    { constraint: '>= 5.0', version: '6.46.0' },
    { constraint: '~> 5.0', version: '5.100.0' },
    { constraint: '~> 5.31.0', version: '5.100.0', substituteFor: '~> 5.31.0' },
    { constraint: '6.2.0', version: '6.46.0', substituteFor: '6.2.0' },
    { constraint: '~> 4.0', version: '5.100.0', substituteFor: '~> 4.0' },
    { constraint: '>= 7.0', version: '6.46.0', substituteFor: '>= 7.0' },
    { locked: '5.100.0', version: '5.100.0' },
    { locked: '5.31.0', constraint: '>= 5.0', version: '5.100.0', substituteFor: '5.31.0' },
  ])('takes aws $version for $constraint locked at $locked', async ({ constraint, locked, version, substituteFor }) => {
    const bench = new Bench();
    const lock = `provider "${hashicorp('aws')}" {\n  version = "${locked}"\n}\n`;
    if (locked) bench.write('checkout/.terraform.lock.hcl', lock);
    const { provider, diagnostics } = await bench.run(hashicorp('aws'), { offline: true, constraint });
    expect(provider).toMatchObject({ origin: 'shipped', version, substituteFor });
    expect(diagnostics).toMatchObject([{ severity: 'warning', code: 'provider-offline' }]);
  });

  it.each([
    { address: 'registry.opentofu.org/hashicorp/aws', isAbsent: false },
    { address: 'registry.opentofu.org/hashicorp/google-beta', isAbsent: true },
    { address: 'registry.opentofu.org/acme/aws', isAbsent: true },
    { address: 'example.com/hashicorp/aws', isAbsent: true },
  ])('has no shipped schema for $address: $isAbsent', async ({ address, isAbsent }) => {
    expect(await new Bench().run(address, { offline: true, dialect: OPENTOFU })).toMatchObject({ isAbsent });
  });
});

describe('shipped schemas', () => {
  const names = readdirSync(SHIPPED);

  it('take under 3 MB', () => {
    expect(names.reduce((sum, name) => sum + statSync(new URL(name, SHIPPED)).size, 0)).toBeLessThan(3_000_000);
  });

  it.each(names)('decode in full: %s', async (name) => {
    const [type = '', constraint] = name.replace('.bin', '').split('-');
    const { provider } = await new Bench().run(hashicorp(type), { offline: true, constraint });
    const schemas = (['managed', 'data'] as const).flatMap((mode) =>
      [...provider.typeNames(mode)].map((each) => provider.schema(mode, each)),
    );
    expect(schemas.length).toBeGreaterThan(0);
    expect(schemas.filter((schema) => !schema || impliedType(schema).attributes.size === 0)).toEqual([]);
  });
});
