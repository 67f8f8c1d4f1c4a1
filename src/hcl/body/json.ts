import { contains, spanning, type Diagnostics, type Range } from '../../diagnostics/index.js';
import type { Attribute, Expression } from '../ast.js';
import { firstCharacterOf, type Block, type BodySchema, type Content, type JsonBody } from './body.js';
import { duplicateArgument, missingJsonLabel, objectRequired } from './messages.js';

const COMMENT_PROPERTY = '//';

export function jsonContent(body: JsonBody, schema: BodySchema, diagnostics: Diagnostics): Content {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[] = [];
  // The first read of a body has already said what is wrong with its shape.
  for (const property of unreadProperties(body, body.readWith ? [] : diagnostics)) {
    const earlier = attributes.get(property.name);
    const blockRule = schema.blocks.get(property.name);
    if (earlier) diagnostics.push(duplicateArgument('Duplicate argument', property, earlier));
    else if (schema.attributes.has(property.name)) attributes.set(property.name, property);
    else if (blockRule) {
      for (const labelled of readLabels(property.expression, blockRule.labels, [], diagnostics)) {
        for (const block of blocksOf(property, labelled, body.faults, diagnostics)) blocks.push(block);
      }
    }
  }
  return { attributes, blocks };
}

export function jsonAttributes(body: JsonBody, diagnostics: Diagnostics): ReadonlyMap<string, Attribute> {
  const attributes = new Map<string, Attribute>();
  if (body.value.kind !== 'object') {
    diagnostics.push(...objectRequired(body.value, 'the arguments of this block'));
    return attributes;
  }
  for (const property of unreadProperties(body)) {
    const earlier = attributes.get(property.name);
    if (earlier) diagnostics.push(duplicateArgument('Duplicate attribute definition', property, earlier));
    else attributes.set(property.name, property);
  }
  return attributes;
}

/** The properties that are not comments and that no partial read has taken. */
export function unreadProperties({ value, readWith = [] }: JsonBody, diagnostics: Diagnostics = []): Attribute[] {
  return propertiesOf(value, 'the arguments and blocks of this block', diagnostics).filter(
    ({ name }) =>
      name !== COMMENT_PROPERTY && !readWith.some((read) => read.attributes.has(name) || read.blocks.has(name)),
  );
}

function isNull(value: Expression): boolean {
  return value.kind === 'literal' && value.value.kind === 'null';
}

/** Wherever an object may stand, an array of objects may too. */
function propertiesOf(value: Expression, purpose: string, diagnostics: Diagnostics): Attribute[] {
  if (isNull(value)) return [];
  return (value.kind === 'tuple' ? value.items : [value]).flatMap((object) => {
    if (object.kind !== 'object') {
      diagnostics.push(...objectRequired(object, purpose));
      return [];
    }
    return object.items.flatMap(({ key, value: expression }) => {
      if (key.kind !== 'json-string') return [];
      return { name: key.text, nameRange: key.range, expression, range: spanning(key.range, expression.range) };
    });
  });
}

interface Labelled {
  readonly labels: readonly Attribute[];
  readonly value: Expression;
}

/** Each label is one more level of object, with the label as the property's name. */
function readLabels(
  value: Expression,
  labelNames: readonly string[],
  labels: readonly Attribute[],
  diagnostics: Diagnostics,
): Labelled[] {
  const labelName = labelNames[labels.length];
  if (labelName === undefined) return [{ labels, value }];
  const properties = propertiesOf(value, `each block's ${labelName} label`, diagnostics);
  if (properties.length === 0 && value.kind !== 'invalid') {
    diagnostics.push(missingJsonLabel(labelName, firstCharacterOf(value.range)));
  }
  return properties.flatMap((property) =>
    readLabels(property.expression, labelNames, [...labels, property], diagnostics),
  );
}

function blocksOf(
  type: Attribute,
  { labels, value }: Labelled,
  faults: readonly Range[],
  diagnostics: Diagnostics,
): Block[] {
  if (isNull(value)) return [];
  if (value.kind !== 'object' && value.kind !== 'tuple') {
    diagnostics.push(...objectRequired(value, `the contents of a ${type.name} block`));
    return [];
  }
  return (value.kind === 'tuple' ? value.items : [value]).map((contents) => ({
    type: type.name,
    typeRange: type.nameRange,
    labels: labels.map(({ name }) => name),
    labelRanges: labels.map(({ nameRange }) => nameRange),
    header: firstCharacterOf(value.range),
    range: contents.range,
    body: { kind: 'json', value: contents, range: contents.range, faults },
    broken: faults.some((fault) => contains(contents.range, fault)),
  }));
}
