import { bodySchema, readBody, type Block } from '../../hcl/index.js';
import { checkWithoutAssertions, duplicateBlock } from '../messages/declarations.js';
import type { Check, Resource } from '../model.js';
import { blocksOf, checkName, labelOf, type Decoding } from './decoding.js';
import { decodeResource } from './resource.js';
import { decodeRules } from './rules.js';

const CHECK_SCHEMA = bodySchema({ blocks: { data: ['type', 'name'], assert: [] } });

/** A second data block is an error, but is still returned, so that references to it are not reported as well. */
export function decodeCheck(block: Block, decoding: Decoding): { check: Check; dataSources: Resource[] } {
  const { diagnostics } = decoding;
  const content = readBody(block.body, CHECK_SCHEMA, diagnostics);
  const name = labelOf(block).text;
  checkName(labelOf(block), 'Invalid check block name', diagnostics);
  const dataSources = blocksOf(content, 'data').map((data) => {
    const resource = decodeResource(data, undefined, decoding, name);
    return block.broken ? { ...resource, broken: true } : resource;
  });
  const [first, ...others] = dataSources;
  for (const { header } of others) {
    diagnostics.push(duplicateBlock('Multiple data resource blocks', 'data', header, first?.header ?? header));
  }
  const assertBlocks = blocksOf(content, 'assert');
  const assertions = decodeRules(assertBlocks, decoding);
  if (assertBlocks.length === 0) diagnostics.push(checkWithoutAssertions(block.header));
  return { check: { name, header: block.header, broken: block.broken, assertions }, dataSources };
}
