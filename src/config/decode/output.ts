import {
  bodySchema,
  decodeTypeConstraint,
  readBody,
  type Attribute,
  type Block,
  type BodySchema,
} from '../../hcl/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { emptyDeprecation, misplaced } from '../messages/declarations.js';
import type { Output } from '../model.js';
import { decodeBool, decodeString } from './constants.js';
import { blocksOf, checkName, labelOf, onlyIf, perDialect, type Decoding } from './decoding.js';
import { decodeDependsOn } from './meta-arguments.js';
import { decodeRules } from './rules.js';

function schemaOf({ hasOutputTypes }: Dialect, isOverride: boolean): BodySchema {
  const optional = [
    'description',
    'depends_on',
    'sensitive',
    'ephemeral',
    'deprecated',
    ...onlyIf(hasOutputTypes, 'type'),
  ];
  return bodySchema({
    required: onlyIf(!isOverride, 'value'),
    optional: [...optional, ...onlyIf(isOverride, 'value')],
    blocks: { precondition: [], postcondition: [] },
  });
}

const outputSchema = perDialect((dialect) => schemaOf(dialect, false));

/** With a `base`, the block overrides it. */
export function decodeOutput(block: Block, base: Output | undefined, decoding: Decoding): Output {
  const { diagnostics, dialect, isOverride } = decoding;
  const content = readBody(block.body, isOverride ? schemaOf(dialect, true) : outputSchema(dialect), diagnostics);
  const { attributes } = content;
  const type = attributes.get('type');
  checkName(labelOf(block), 'Invalid output name', diagnostics);
  const description = decodeString(attributes.get('description'), decoding) ?? base?.description;
  for (const { typeRange } of blocksOf(content, 'postcondition')) {
    diagnostics.push(misplaced('Postconditions are not allowed', 'postcondition', 'an output', typeRange));
  }
  const deprecated = decodeDeprecation(attributes.get('deprecated'), decoding);
  return {
    name: labelOf(block).text,
    description,
    header: base?.header ?? block.header,
    broken: block.broken || (base?.broken ?? false),
    value: attributes.get('value')?.expression ?? base?.value,
    constraint: type ? decodeTypeConstraint(type.expression, diagnostics, { legacyForms: false }) : base?.constraint,
    sensitive: decodeBool(attributes.get('sensitive'), decoding) ?? base?.sensitive ?? false,
    ephemeral: decodeBool(attributes.get('ephemeral'), decoding) ?? base?.ephemeral ?? false,
    deprecated: deprecated ?? base?.deprecated,
    dependsOn: decodeDependsOn(content, base?.dependsOn, decoding),
    preconditions: [...(base?.preconditions ?? []), ...decodeRules(blocksOf(content, 'precondition'), decoding)],
  };
}

function decodeDeprecation(attribute: Attribute | undefined, decoding: Decoding): Output['deprecated'] {
  const message = decodeString(attribute, decoding);
  if (!attribute || message === undefined) return undefined;
  if (decoding.dialect.rejectsEmptyDeprecation && message.trim() === '') {
    decoding.diagnostics.push(emptyDeprecation('Invalid `deprecated` attribute', attribute.expression.range));
  }
  return { message, range: attribute.range };
}
