// Looks into bodies without a full schema, and reports no mistakes: loading does that.
import {
  bodySchema,
  readAttributes,
  readPartialBody,
  type Attribute,
  type Block,
  type Body,
  type Expression,
} from '../../hcl/index.js';

export function blocksIn(body: Body, type: string, labelCount = 0): readonly Block[] {
  if (body.kind === 'native') return body.blocks.filter((block) => block.type === type);
  const labels = Array.from({ length: labelCount }, () => 'name');
  return readPartialBody(body, bodySchema({ blocks: { [type]: labels } }), []).blocks;
}

export function argumentIn(body: Body, name: string): Expression | undefined {
  const { attributes } = body.kind === 'native' ? body : readPartialBody(body, bodySchema({ optional: [name] }), []);
  return attributes.get(name)?.expression;
}

export function nameOfBlock({ labels }: Block): string {
  return labels.at(-1) ?? '';
}

/** In JSON, nested blocks are among them. */
export function argumentsIn(body: Body): Attribute[] {
  return [...(body.kind === 'native' ? body.attributes : readAttributes(body, [])).values()];
}
