import type { Diagnostics } from '../../diagnostics/index.js';
import { bodySchema, readPartialBody, type Attribute, type Block, type Content } from '../../hcl/index.js';
import { invalidConstraint } from '../messages/arguments.js';
import { reservedProviderArgument } from '../messages/declarations.js';
import { forEachWithoutAlias, versionInProviderBlock } from '../messages/providers.js';
import { versionInTestProvider } from '../messages/test-files.js';
import type { ProviderConfig, WrittenConstraint } from '../model.js';
import { parseConstraints } from '../versions.js';
import { decodeConstraint, decodeString } from './constants.js';
import { checkName, labelOf, onlyIf, type Decoding } from './decoding.js';
import { remainingBody } from './escaping.js';
import { rejectReservedBlocks } from './meta-arguments.js';
import { checkProviderName } from './provider-reference.js';

const PROVIDER_SCHEMA = bodySchema({
  optional: ['alias', 'version', 'for_each', 'count', 'depends_on', 'source'],
  blocks: { _: [], lifecycle: [], locals: [] },
});

/** Undefined when the block has no usable name. `allowsVersion` is false only for a block in a test file. */
export function decodeProviderConfig(
  block: Block,
  decoding: Decoding,
  allowsVersion = true,
): ProviderConfig | undefined {
  const { diagnostics, dialect } = decoding;
  const content = readPartialBody(block.body, PROVIDER_SCHEMA, diagnostics);
  const localName = labelOf(block).text;
  if (!checkProviderName(localName, block.header, diagnostics)) return undefined;
  for (const name of ['count', 'depends_on', 'source', ...onlyIf(!dialect.hasProviderForEach, 'for_each')]) {
    const reserved = content.attributes.get(name);
    if (reserved) diagnostics.push(reservedProviderArgument(name, reserved.nameRange));
  }
  rejectReservedBlocks(content, ['lifecycle', 'locals'], 'provider', diagnostics);
  const { alias, forEach, broken } = decodeInstances(content, 'Invalid provider configuration alias', decoding);
  return {
    localName,
    alias,
    forEach,
    header: block.header,
    broken:
      broken || block.broken || (content.attributes.has('for_each') && !forEach) || content.attributes.has('count'),
    body: remainingBody(content, undefined, diagnostics),
    constraint: decodeVersion(content.attributes.get('version'), allowsVersion, diagnostics),
  };
}

/** The `alias` and `for_each` of a provider block or a mock of one. */
export function decodeInstances(
  { attributes }: Content,
  aliasTitle: string | undefined,
  decoding: Decoding,
): Pick<ProviderConfig, 'alias' | 'forEach' | 'broken'> {
  const { diagnostics, dialect } = decoding;
  const written = attributes.get('alias');
  const alias = decodeString(written, decoding);
  const forEach = dialect.hasProviderForEach ? attributes.get('for_each')?.expression : undefined;
  if (forEach && !written) diagnostics.push(forEachWithoutAlias(forEach.range));
  if (!written) return { alias, forEach, broken: forEach !== undefined };
  // An alias that cannot be read is empty, so that the block is not taken for the default configuration.
  const label = { text: alias ?? '', range: written.expression.range };
  return { alias: label.text, forEach, broken: aliasTitle !== undefined && !checkName(label, aliasTitle, diagnostics) };
}

function decodeVersion(
  version: Attribute | undefined,
  isAllowed: boolean,
  diagnostics: Diagnostics,
): WrittenConstraint | undefined {
  if (!version) return undefined;
  diagnostics.push((isAllowed ? versionInProviderBlock : versionInTestProvider)(version.expression.range));
  return isAllowed ? validProviderConstraint(decodeConstraint(version, diagnostics), diagnostics) : undefined;
}

/** A provider's constraint has a stricter syntax than the others. */
export function validProviderConstraint(
  constraint: WrittenConstraint | undefined,
  diagnostics: Diagnostics,
): WrittenConstraint | undefined {
  if (!constraint || parseConstraints(constraint.text, 'provider')) return constraint;
  diagnostics.push(invalidConstraint(constraint.text, constraint.range));
  return undefined;
}
