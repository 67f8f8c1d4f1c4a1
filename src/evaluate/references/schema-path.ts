import type { Dialect } from '../../config/index.js';
import type { Diagnostics } from '../../diagnostics/index.js';
import { applySteps, type Step } from '../../hcl/index.js';
import { impliedType, type BlockSchema, type NestedBlockSchema } from '../../providers/index.js';
import { unknownValue, withoutOptional } from '../../values/index.js';
import * as messages from '../messages/schema-paths.js';

/** What is wrong with following `steps` into a block of this schema. `owner` names the block in messages. */
export function checkSchemaPath(
  schema: BlockSchema,
  steps: readonly Step[],
  owner: string,
  dialect: Dialect,
): Diagnostics {
  const step = steps[0];
  if (!step) return [];
  const rest = steps.slice(1);
  if (step.kind === 'index') return [messages.indexIntoBlock(owner, step.range)];
  const nested = schema.blocks.get(step.name);
  if (nested) return checkNestedPath(nested, rest, step.name, dialect);
  const attribute = schema.attributes.get(step.name);
  if (!attribute) {
    return [messages.noSuchAttribute(owner, step.name, impliedType(schema).attributes.keys(), step.range)];
  }
  const problems: Diagnostics = [];
  if (attribute.deprecated && !dialect.tracksDeprecatedValues) {
    problems.push(messages.deprecatedAttribute(owner, step.name, attribute.deprecationMessage, step.range));
  }
  if (rest.length > 0) applySteps(unknownValue(withoutOptional(attribute.type)), rest, problems);
  return problems;
}

function checkNestedPath(
  nested: NestedBlockSchema,
  steps: readonly Step[],
  type: string,
  dialect: Dialect,
): Diagnostics {
  const step = steps[0];
  if (!step) return [];
  const rest = steps.slice(1);
  switch (nested.nesting) {
    case 'single':
    case 'group':
      return checkSchemaPath(nested.block, steps, type, dialect);
    case 'set':
      return [messages.indexIntoBlockSet(type, step.range)];
    case 'list':
      if (step.kind === 'attribute') return [messages.attributeOfBlockList(type, nested.maxItems === 1, step.range)];
      return checkSchemaPath(nested.block, rest, type, dialect);
    case 'map':
      return checkSchemaPath(nested.block, rest, type, dialect);
  }
}
