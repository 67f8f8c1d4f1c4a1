import { isError, type Diagnostics } from '../diagnostics/index.js';
import { asList, asTraversal, bodySchema, readBody, type Block, type Body, type Expression } from '../hcl/index.js';
import * as messages from './messages.js';

export interface DynamicBlock {
  readonly iterator: string;
  readonly forEach: Expression;
  /** For a block type that takes a label. */
  readonly label: Expression | undefined;
  readonly content: Body;
}

const PLAIN = bodySchema({ required: ['for_each'], optional: ['iterator'], blocks: { content: [] } });
const LABELLED = bodySchema({ required: ['for_each', 'labels'], optional: ['iterator'], blocks: { content: [] } });

/** Undefined when the block is malformed, which is then reported. */
export function readDynamicBlock(
  block: Block,
  type: string,
  labelled: boolean,
  diagnostics: Diagnostics,
): DynamicBlock | undefined {
  const problems: Diagnostics = [];
  const { attributes, blocks } = readBody(block.body, labelled ? LABELLED : PLAIN, problems);
  const [content, extra] = blocks;
  const forEach = attributes.get('for_each')?.expression;
  const iterator = readIterator(attributes.get('iterator')?.expression, problems) ?? type;
  const label = readLabel(attributes.get('labels')?.expression, type, problems);
  if (!content && problems.length === 0) problems.push(messages.dynamicWithoutContent(block.body.range));
  if (extra) problems.push(messages.dynamicWithExtraContent(extra.header));
  diagnostics.push(...problems);
  return forEach && content && !problems.some(isError)
    ? { iterator, forEach, label, content: content.body }
    : undefined;
}

function readIterator(expression: Expression | undefined, problems: Diagnostics): string | undefined {
  if (!expression) return undefined;
  const traversal = asTraversal(expression);
  if (!traversal) problems.push(messages.iteratorNotStatic(expression.range));
  else if (traversal.steps.length > 0) problems.push(messages.iteratorNotAName(expression.range));
  return traversal?.root;
}

function readLabel(expression: Expression | undefined, type: string, problems: Diagnostics): Expression | undefined {
  if (!expression) return undefined;
  const [label, extra] = asList(expression) ?? [];
  if (!label || extra) problems.push(messages.wrongLabelCount(type, extra !== undefined, (extra ?? expression).range));
  return label;
}
