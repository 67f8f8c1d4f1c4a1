import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  areSatisfiable,
  newestAllowed,
  parseConstraints,
  parseModuleSource,
  parseProviderAddress,
  type ConstraintFlavour,
} from '../../src/config/index.js';

const HOST = 'registry.terraform.io';

describe('version constraints', () => {
  const released = ['1.0.0', '1.2.0', '1.2.5', '1.3.0', '1.4.0-beta1', '2.0.0', '2.1.0-rc1'];
  const choose = (text: string, flavour: ConstraintFlavour): string => {
    const constraints = parseConstraints(text, flavour);
    return constraints ? (newestAllowed(released, constraints) ?? 'none') : 'invalid';
  };

  it.each([
    ['~> 1', '1.3.0', '2.0.0'],
    ['~> 1.2', '1.3.0', '1.3.0'],
    ['~> 1.2.0', '1.2.5', '1.2.5'],
    ['1.2', '1.2.0', '1.2.0'],
    ['> 1.2', '2.0.0', '2.0.0'],
    ['>=1.0,<2, != 1.3', '1.2.5', '1.2.5'],
    ['<= 1.2.5', '1.2.5', '1.2.5'],
    ['1.4.0-beta1', '1.4.0-beta1', '1.4.0-beta1'],
    ['>= 1.4.0-beta1, < 2.0.0', 'none', 'none'],
    ['v1.2.0', 'invalid', '1.2.0'],
    ['>=  2.0', 'invalid', '2.0.0'],
    ['1.2.3.4', 'invalid', 'none'],
    ...['', '^1.2', '1.x', '*', '=> 1', '== 1.0', '1.', '>= 1.0,', '>=1.0 <2.0', '1.0 || 2.0'].map((text) => [
      text,
      'invalid',
      'invalid',
    ]),
  ])('%j chooses %s of a provider and %s of a module', (text, provider, module) => {
    expect([choose(text, 'provider'), choose(text, 'module')]).toEqual([provider, module]);
  });

  it('holds a prerelease of the tool itself against required_version by its numbers', () => {
    expect(choose('>= 2.1', 'required_version')).toBe('2.1.0-rc1');
  });

  it('calls constraints satisfiable exactly when some version meets them', () => {
    const upTo = (most: number): number[] => [...Array(most + 1).keys()];
    const all = upTo(3).flatMap((major) =>
      upTo(3).flatMap((minor) => upTo(7).map((patch) => `${major}.${minor}.${patch}`)),
    );
    const numbers = fc.array(fc.nat(2), { minLength: 1, maxLength: 3 }).map((parts) => parts.join('.'));
    const part = fc
      .tuple(fc.constantFrom('=', '!=', '>', '>=', '<', '<=', '~>'), numbers)
      .map((pair) => pair.join(' '));
    const property = fc.property(fc.array(part, { minLength: 1, maxLength: 4 }), (parts) => {
      const constraints = parseConstraints(parts.join(', '), 'provider') ?? [];
      expect(areSatisfiable(constraints)).toBe(newestAllowed(all, constraints) !== undefined);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

it.each([
  ['aws', `${HOST}/hashicorp/aws`],
  ['DataDog/datadog', `${HOST}/datadog/datadog`],
  ['Example.com:443/a/b', 'example.com/a/b'],
  ['localhost:8443/é/é', 'localhost:8443/é/é'],
  ['-/b', `${HOST}/-/b`],
  ...['', 'a//b', 'a/b/c/d'].map((text) => [text, 'Invalid provider source string']),
  ...['a.b', 'a/b_c', 'a/b--c', 'a/terraform-b', 'a/terraform-provider-b'].map((text) => [
    text,
    'Invalid provider type',
  ]),
  ...['_b/c', '?/b', 'example.com/-/b'].map((text) => [text, 'Invalid provider namespace']),
  ...['a b/c/d', 'a_b.com/c/d', 'a.com:x/c/d', 'xn--bcher-kva.com/a/b'].map((text) => [
    text,
    'Invalid provider source hostname',
  ]),
])('reads the provider address %j as %s', (text, want) => {
  const parsed = parseProviderAddress(text, HOST);
  expect(parsed.kind === 'provider' ? parsed.address : parsed.summary).toBe(want);
});

describe('module sources', () => {
  it.each([
    ['./a/../b', { kind: 'local', path: 'b' }],
    ['..\\a', { kind: 'local', path: '../a' }],
    ['acme/vpc/aws//modules/x/', { kind: 'registry', address: `${HOST}/acme/vpc/aws`, subdirectory: 'modules/x' }],
    ['Example.com/acme/vpc/aws', { kind: 'registry', host: 'example.com' }],
    ['github.com/o/r/a/b?ref=v1', { kind: 'git', url: 'https://github.com/o/r.git?ref=v1', subdirectory: 'a/b' }],
    ['git::github.com/o/r.git//a', { kind: 'git', url: 'https://github.com/o/r.git', subdirectory: 'a' }],
    [
      'git@example.com:o/r.git//a?ref=v1',
      { kind: 'git', url: 'ssh://git@example.com/o/r.git?ref=v1', subdirectory: 'a' },
    ],
    ['git::https://example.com/r?ref=a//b', { kind: 'git', subdirectory: '' }],
    ['https://example.com/m.zip//*', { kind: 'http', url: 'https://example.com/m.zip', subdirectory: '*' }],
    ['b.s3.amazonaws.com/m.zip', { kind: 'other', method: 's3' }],
    ['gcs::https://www.googleapis.com/storage/v1/b/m.zip', { kind: 'other', method: 'gcs' }],
    ['oci://example.com/m', { kind: 'other', method: 'oci' }],
    ['/srv/modules/vpc', { kind: 'other', method: 'file' }],
    ['git::https://me:secret@example.com/r?sshkey=secret&ref=v1', { display: 'git::https://example.com/r?ref=v1' }],
  ])('reads %s', (text, want) => {
    expect(parseModuleSource(text, HOST)).toMatchObject(want);
  });

  it.each([
    ...[
      '',
      '.',
      'child',
      'a/b',
      'a/b/C',
      'a/b/c?ref=x',
      'a/b/c//../x',
      'localhost/a/b/c',
      'gitlab.com/a/b',
      'github.com/a',
    ],
    ...[
      'git::./x',
      'git::example.com/a/b',
      'me@example.com:a/b',
      'git::ssh://git@example.com:a/b',
      'git::--upload-pack=x',
    ],
    'git::https://example.com/a//../b',
  ])('rejects %j', (text) => {
    expect(parseModuleSource(text, HOST).kind).toBe('problem');
  });
});
