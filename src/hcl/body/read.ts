import type { Diagnostics } from '../../diagnostics/index.js';
import type { Attribute } from '../ast.js';
import { generatedType, overrideBody } from './body.js';
import type { Body, BodySchema, Content, JsonBody, NativeBody, PartialContent } from './body.js';
import { jsonAttributes, jsonContent, unreadProperties } from './json.js';
import {
  extraneousProperty,
  missingArgument,
  unexpectedBlock,
  unsupportedArgument,
  unsupportedBlock,
} from './messages.js';
import { nativeContent, nativeRest } from './native.js';

/** Reads a body in which everything must be in the schema. */
export function readBody(body: Body, schema: BodySchema, diagnostics: Diagnostics): Content {
  const content = contentOf(body, schema, true, diagnostics);
  reportUnsupported(body, schema, diagnostics);
  return content;
}

/** Reads what the schema names, and leaves the rest for another reader. */
export function readPartialBody(body: Body, schema: BodySchema, diagnostics: Diagnostics): PartialContent {
  const { attributes, blocks } = contentOf(body, schema, true, diagnostics);
  return { attributes, blocks, rest: restOf(body, schema) };
}

/** Reads a body that holds arguments of any name and no blocks, such as `locals`. */
export function readAttributes(body: Body, diagnostics: Diagnostics): ReadonlyMap<string, Attribute> {
  if (body.kind === 'json') return jsonAttributes(body, diagnostics);
  if (body.kind === 'overridden') {
    return new Map([...readAttributes(body.base, diagnostics), ...readAttributes(body.override, diagnostics)]);
  }
  for (const block of body.blocks) diagnostics.push(unexpectedBlock(block, body));
  return body.attributes;
}

export function isEmptyBody(body: Body): boolean {
  if (body.kind === 'overridden') return isEmptyBody(body.base) && isEmptyBody(body.override);
  if (body.kind === 'json') return unreadProperties(body).length === 0;
  return body.attributes.size === 0 && body.blocks.length === 0;
}

/** An override need not repeat required arguments, and cannot supply them: only a base is `complete`. */
function contentOf(body: Body, schema: BodySchema, complete: boolean, diagnostics: Diagnostics): Content {
  if (body.kind === 'overridden') {
    const base = contentOf(body.base, schema, complete, diagnostics);
    return overlay(base, contentOf(body.override, schema, false, diagnostics));
  }
  const content =
    body.kind === 'json' ? jsonContent(body, schema, diagnostics) : nativeContent(body, schema, diagnostics);
  if (complete) reportMissing(body, schema, content, diagnostics);
  return content;
}

function overlay(base: Content, override: Content): Content {
  const replaced = new Set(override.blocks.map(generatedType));
  return {
    attributes: new Map([...base.attributes, ...override.attributes]),
    blocks: [...base.blocks.filter((block) => !replaced.has(generatedType(block))), ...override.blocks],
  };
}

function restOf(body: Body, schema: BodySchema): Body {
  if (body.kind === 'overridden') return overrideBody(restOf(body.base, schema), restOf(body.override, schema));
  const readWith = [...(body.readWith ?? []), schema];
  return body.kind === 'json' ? { ...body, readWith } : { ...nativeRest(body, schema), readWith };
}

// A resource's schema has hundreds of attributes and is read for every block of its type.
const requiredNames = new WeakMap<BodySchema['attributes'], readonly string[]>();

function reportMissing(
  body: NativeBody | JsonBody,
  schema: BodySchema,
  content: Content,
  diagnostics: Diagnostics,
): void {
  let names = requiredNames.get(schema.attributes);
  if (!names) {
    names = [...schema.attributes.keys()].filter((name) => schema.attributes.get(name)?.required);
    requiredNames.set(schema.attributes, names);
  }
  for (const name of names) {
    if (!content.attributes.has(name)) diagnostics.push(missingArgument(name, body, schema));
  }
}

function reportUnsupported(body: Body, schema: BodySchema, diagnostics: Diagnostics): void {
  if (body.kind === 'overridden') {
    reportUnsupported(body.base, schema, diagnostics);
    reportUnsupported(body.override, schema, diagnostics);
  } else if (body.kind === 'json') {
    for (const property of unreadProperties(body)) {
      const isKnown = schema.attributes.has(property.name) || schema.blocks.has(property.name);
      if (!isKnown) diagnostics.push(extraneousProperty(property, body, schema));
    }
  } else {
    for (const attribute of body.attributes.values()) {
      if (!schema.attributes.has(attribute.name)) diagnostics.push(unsupportedArgument(attribute, body, schema));
    }
    for (const block of body.blocks) {
      if (!schema.blocks.has(block.type)) diagnostics.push(unsupportedBlock(block, body, schema));
    }
  }
}
