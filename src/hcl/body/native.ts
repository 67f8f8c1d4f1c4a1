import type { Diagnostics } from '../../diagnostics/index.js';
import type { Attribute } from '../ast.js';
import type { Block, BodySchema, Content, NativeBody } from './body.js';
import { wrongLabelCount } from './messages.js';

export function nativeContent(body: NativeBody, schema: BodySchema, diagnostics: Diagnostics): Content {
  const blocks: Block[] = [];
  for (const block of body.blocks) {
    const rule = schema.blocks.get(block.type);
    if (!rule) continue;
    if (rule.labels.length === block.labels.length) blocks.push(block);
    else if (!block.broken) diagnostics.push(wrongLabelCount(block, rule.labels));
  }
  return { attributes: attributesWhere(body, (name) => schema.attributes.has(name)), blocks };
}

export function nativeRest(body: NativeBody, schema: BodySchema): NativeBody {
  return {
    kind: 'native',
    range: body.range,
    inline: body.inline,
    attributes: attributesWhere(body, (name) => !schema.attributes.has(name)),
    blocks: body.blocks.filter((block) => !schema.blocks.has(block.type)),
  };
}

/** Most reads keep every attribute, and then nothing is copied. */
function attributesWhere({ attributes }: NativeBody, keep: (name: string) => boolean): ReadonlyMap<string, Attribute> {
  let kept: Map<string, Attribute> | undefined;
  for (const name of attributes.keys()) {
    if (!keep(name)) (kept ??= new Map(attributes)).delete(name);
  }
  return kept ?? attributes;
}
