import type { Diagnostics } from '../../diagnostics/index.js';
import {
  asKeyword,
  asPairs,
  readAttributes,
  traversalsOf,
  type Attribute,
  type Block,
  type Expression,
} from '../../hcl/index.js';
import { invalidConstraint } from '../messages/arguments.js';
import {
  computedRequirement,
  invalidProviderName,
  invalidRequirement,
  unknownRequirementKey,
} from '../messages/providers.js';
import type { RequiredProvider } from '../model.js';
import { normaliseProviderPart, parseProviderAddress } from '../provider-address.js';
import { impliedProviderAddress } from '../provider-names.js';
import { constantOf, constantString, constraintText, decodeConstraint } from './constants.js';
import type { Decoding } from './decoding.js';
import { checkProviderName } from './provider-reference.js';
import { validProviderConstraint } from './provider.js';
import { decodeList, decodeTraversal } from './static-forms.js';

const KEYS = ['source', 'version', 'configuration_aliases'];

export function decodeRequiredProviders(block: Block, decoding: Decoding): RequiredProvider[] {
  const attributes = readAttributes(block.body, decoding.diagnostics);
  return Array.from(attributes.values(), (attribute) => decodeRequirement(attribute, decoding));
}

function decodeRequirement(attribute: Attribute, decoding: Decoding): RequiredProvider {
  const { diagnostics, dialect } = decoding;
  const { name, expression } = attribute;
  const implied: RequiredProvider = {
    localName: name,
    address: impliedProviderAddress(name, dialect),
    constraint: undefined,
    configurationAliases: [],
    needsDefaultPassed: false,
    range: expression.range,
    broken: false,
  };
  const pairs = asPairs(expression);
  if (!pairs && isPrimitive(expression)) {
    const broken = normaliseProviderPart(name) === undefined;
    if (broken) diagnostics.push(invalidProviderName(name, undefined, expression.range, 'Invalid provider name'));
    return {
      ...implied,
      broken,
      constraint: validProviderConstraint(decodeConstraint(attribute, diagnostics), diagnostics),
    };
  }
  if (!checkProviderName(name, expression.range, diagnostics)) return { ...implied, broken: true };
  if (!pairs) {
    const advice = 'Write a requirement as an object: { source = "namespace/type", version = "~> 1.0" }.';
    diagnostics.push(invalidRequirement('Invalid required_providers object', advice, expression.range));
    return { ...implied, broken: true };
  }
  return pairs.reduce((sum, { key, value }) => ({ ...sum, ...decodeEntry(attribute, key, value, decoding) }), implied);
}

/** Before Terraform 0.13 a requirement was just its version constraint. */
function isPrimitive(expression: Expression): boolean {
  const kind = constantOf(expression, [])?.kind;
  return kind === 'string' || kind === 'number' || kind === 'bool';
}

function decodeEntry(
  requirement: Attribute,
  key: Expression,
  value: Expression,
  decoding: Decoding,
): Partial<RequiredProvider> {
  const { diagnostics } = decoding;
  const name = decodeKey(key, diagnostics);
  if ((name === 'source' || name === 'version') && decoding.dialect.computesRequirements && isComputed(value)) {
    diagnostics.push(computedRequirement(requirement.name, name, value.range));
    return { broken: true };
  }
  switch (name) {
    case undefined:
      return { broken: true };
    case 'source':
      return decodeSource(value, decoding);
    case 'version':
      return decodeVersion(requirement, value, diagnostics);
    case 'configuration_aliases':
      return decodeAliases(requirement.name, value, diagnostics);
    default:
      diagnostics.push(unknownRequirementKey(name, KEYS, key.range));
      return { broken: true };
  }
}

function isComputed(expression: Expression): boolean {
  const roots = traversalsOf(expression).map(({ root }) => root);
  return roots.length > 0 && roots.every((root) => root === 'var' || root === 'local');
}

function decodeKey(key: Expression, diagnostics: Diagnostics): string | undefined {
  const keyword = asKeyword(key);
  if (keyword !== undefined) return keyword;
  const value = constantOf(key, diagnostics);
  if (value?.kind === 'string') return value.value;
  if (value) {
    diagnostics.push(
      invalidRequirement('Invalid Attribute', 'Write source, version or configuration_aliases here.', key.range),
    );
  }
  return undefined;
}

function decodeSource(expression: Expression, { diagnostics, dialect }: Decoding): Partial<RequiredProvider> {
  const text = constantString(expression);
  if (text === undefined) {
    diagnostics.push(
      invalidRequirement('Invalid source', 'A source is a plain string, such as "hashicorp/aws".', expression.range),
    );
    return { broken: true };
  }
  const source = parseProviderAddress(text, dialect.registryHost, dialect.allowsUnderscoreInNamespace);
  if (source.kind === 'provider') return { address: source.address };
  diagnostics.push(invalidRequirement(source.summary, source.detail, expression.range));
  return { broken: true };
}

function decodeVersion(
  { range }: Attribute,
  expression: Expression,
  diagnostics: Diagnostics,
): Partial<RequiredProvider> {
  const value = constantOf(expression, []);
  if (value?.kind !== 'string') diagnostics.push(invalidConstraint(undefined, expression.range));
  const text = value?.kind === 'string' ? constraintText(value, expression.range, diagnostics) : undefined;
  const constraint = text === undefined ? undefined : validProviderConstraint({ text, range }, diagnostics);
  // Checking against the newest version instead would report what the wanted one accepts.
  return constraint ? { constraint } : { broken: true };
}

function decodeAliases(localName: string, list: Expression, diagnostics: Diagnostics): Partial<RequiredProvider> {
  const before = diagnostics.length;
  const aliases = decodeList(list, diagnostics).flatMap((item) => {
    const traversal = decodeTraversal(item, diagnostics);
    if (!traversal) return [];
    const [alias] = traversal.steps;
    if (traversal.root === localName && alias?.kind !== 'index') return [alias?.name];
    const advice = `Write each of these as ${localName}.ALIAS, with this requirement's own name.`;
    diagnostics.push(invalidRequirement('Invalid configuration_aliases value', advice, list.range));
    return [];
  });
  return {
    configurationAliases: aliases.filter((alias) => alias !== undefined),
    needsDefaultPassed: aliases.includes(undefined),
    ...(diagnostics.length > before && { broken: true }),
  };
}
