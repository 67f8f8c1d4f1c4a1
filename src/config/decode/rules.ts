import { bodySchema, readBody, traversalsOf, type Block } from '../../hcl/index.js';
import { cannotOverride, constantCondition } from '../messages/declarations.js';
import type { ConditionBlock } from '../model.js';
import type { Decoding } from './decoding.js';

const RULE_SCHEMA = bodySchema({ required: ['condition', 'error_message'] });

/** Decodes rules, leaving out those that are incomplete or that `accepts` reports and refuses. */
export function decodeRules(
  blocks: readonly Block[],
  decoding: Decoding,
  accepts: (rule: ConditionBlock, blockType: string) => boolean = () => true,
): ConditionBlock[] {
  const { diagnostics, isOverride } = decoding;
  return blocks.flatMap(({ type, header, body }) => {
    if (isOverride) {
      diagnostics.push(cannotOverride(`Can't override ${type} blocks`, `a ${type} block`, header));
      return [];
    }
    const { attributes } = readBody(body, RULE_SCHEMA, diagnostics);
    const condition = attributes.get('condition')?.expression;
    const message = attributes.get('error_message')?.expression;
    if (!condition) return [];
    const isConstant = traversalsOf(condition).length === 0;
    if (isConstant) diagnostics.push(constantCondition(type, condition.range));
    const rule = { header, condition, message: message ?? { kind: 'invalid' as const, range: header } };
    return accepts(rule, type) && message && !isConstant ? [rule] : [];
  });
}
