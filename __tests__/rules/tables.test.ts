import { describe, expect, it } from 'vitest';
import { allowsVersionText, parseConstraints } from '../../src/config/index.js';
import { shippedVersions } from '../../src/providers/shipped.js';
import { impliedType } from '../../src/providers/index.js';
import { ARN_FORMS, POLICIES } from '../../src/rules/apply/aws/policies.js';
import { CREDENTIALS } from '../../src/rules/apply/aws/scopes.js';
import { CLOUDS } from '../../src/rules/apply/clouds.js';
import { namesIn, type Cloud } from '../../src/rules/apply/tables.js';
import type { Type } from '../../src/values/index.js';

/** Every `TYPE.PATTERN` that a cloud's table names. */
function argumentsOf(
  { uniqueKeys, ranges, closedSets, growingSets, names, creationChecks }: Cloud,
  version: string,
): string[] {
  return [
    ...uniqueKeys.flatMap(({ types, blocks, key, within, unless, ifDiffering }) => {
      const names = [key, within, unless, ifDiffering]
        .flatMap((each) => namesIn(each))
        .filter((name) => !/^[=@]/.test(name));
      return namesIn(types).flatMap((type) => names.map((name) => [type, blocks, name].filter(Boolean).join('.')));
    }),
    ...ranges.flatMap(({ type, ranges }) => namesIn(ranges).map((pattern) => `${type}.${pattern}`)),
    ...[...closedSets, ...growingSets, ...names].flatMap((row) => namesIn(row.arguments)),
    ...creationChecks
      .filter(({ versions }) => allowsVersionText(parseConstraints(versions, 'provider')!, version))
      .flatMap(({ types, blocks, refusedIf }) =>
        namesIn(types).flatMap((type) =>
          refusedIf.flatMap(({ reads }) => reads).map((name) => [type, blocks, name].filter(Boolean).join('.')),
        ),
      ),
  ];
}

const POLICY_ARGUMENTS = [
  ...POLICIES.flatMap(({ arguments: names, sharedBy, only }) =>
    namesIn(names).flatMap((name) => [
      name,
      ...namesIn(sharedBy ?? only?.[0]).map((other) => name.replace(/\..*/, `.${other}`)),
    ]),
  ),
  ...[...ARN_FORMS].flatMap(([type, { name }]) => [`${type}.${name}`, `${type}.arn`]),
];

function typeAt(type: Type | undefined, step: string): Type | undefined {
  if (step.startsWith('*')) return type && 'element' in type ? type.element : undefined;
  return type && 'attributes' in type ? type.attributes.get(step) : undefined;
}

describe.each(Object.entries(CLOUDS))('the table of %s', (provider, cloud) => {
  const [version, open] = [...shippedVersions(`registry.terraform.io/hashicorp/${provider}`)].at(-1)!;
  const schemas = open();

  it('names only types and arguments of the shipped schema', () => {
    const strangers = [...argumentsOf(cloud, version), ...(provider === 'aws' ? POLICY_ARGUMENTS : [])].filter(
      (name) => {
        const [type, ...steps] = name.split('.');
        const schema = schemas.block('managed', type);
        return steps.reduce(typeAt, schema && impliedType(schema)) === undefined;
      },
    );
    expect(strangers).toEqual([]);
  });

  it('reads only arguments that the provider has', () => {
    const read = {
      aws: [...CREDENTIALS, 'region', 'endpoints'],
      google: ['project', 'region', 'zone', 'credentials'],
      azurerm: ['environment', 'subscription_id', 'tenant_id', 'client_id'],
    }[provider]!;
    const type = impliedType(schemas.block('provider', '')!);
    expect(read.filter((name) => !typeAt(type, name))).toEqual([]);
  });
});
