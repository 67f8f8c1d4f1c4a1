import type { Diagnostics, Range } from '../../diagnostics/index.js';
import {
  ANY_CONSTRAINT,
  bodySchema,
  conform,
  decodeTypeConstraint,
  evaluateConstant,
  readBody,
  type Block,
  type Content,
} from '../../hcl/index.js';
import { isPrimitiveType, unknownValue, withoutOptional } from '../../values/index.js';
import {
  emptyDeprecation,
  invalidDefault,
  markedConstVariable,
  reservedVariableName,
  ruleWithoutItsVariable,
} from '../messages/declarations.js';
import type { ConditionBlock, Variable } from '../model.js';
import { referencesIn, type Reference } from '../references.js';
import { decodeBool, decodeString } from './constants.js';
import { checkName, labelOf, onlyIf, perDialect, type Decoding } from './decoding.js';
import { reportIgnoredAttributes } from './ignored-attributes.js';
import { MODULE_CALL_SCHEMA } from './module-call.js';
import { decodeRules } from './rules.js';

const variableSchema = perDialect(({ hasConstVariables }) =>
  bodySchema({
    optional: [
      'description',
      'default',
      'type',
      'sensitive',
      'ephemeral',
      'deprecated',
      'nullable',
      ...onlyIf(hasConstVariables, 'const'),
    ],
    blocks: { validation: [] },
  }),
);

/** With a `base`, the block overrides it. */
export function decodeVariable(block: Block, base: Variable | undefined, decoding: Decoding): Variable {
  const { diagnostics, dialect } = decoding;
  const content = readBody(block.body, variableSchema(dialect), diagnostics);
  const { attributes } = content;
  const name = labelOf(block).text;
  const type = attributes.get('type')?.expression;
  const constraint = type ? decodeTypeConstraint(type, diagnostics) : (base?.constraint ?? ANY_CONSTRAINT);
  const nullable = decodeBool(attributes.get('nullable'), decoding);
  const variable: Variable = {
    name,
    header: base?.header ?? block.header,
    broken: !hasUsableName(block, diagnostics) || block.broken || (base?.broken ?? false),
    description: decodeString(attributes.get('description'), decoding) ?? base?.description,
    constraint,
    takesPlainText: type ? isPrimitiveType(constraint.type) : (base?.takesPlainText ?? true),
    default: undefined,
    nullable: nullable ?? base?.nullable ?? true,
    sensitive: decodeBool(attributes.get('sensitive'), decoding) ?? base?.sensitive ?? false,
    ephemeral: decodeBool(attributes.get('ephemeral'), decoding) ?? base?.ephemeral ?? false,
    const: decodeBool(attributes.get('const'), decoding) ?? base?.const,
    deprecated: decodeString(attributes.get('deprecated'), decoding) ?? base?.deprecated,
    rules: [...(base?.rules ?? []), ...decodeValidations(name, content, decoding)],
  };
  checkCombinations(variable, block, decoding);
  const given = attributes.get('default')?.expression;
  const written = given ? { value: evaluateConstant(given, diagnostics), expression: given } : base?.default;
  if (!written) return variable;
  if (given && dialect.warnsOfIgnoredAttributes) reportIgnoredAttributes(given, constraint.type, diagnostics);
  // A default that is at odds with another file's part of the variable is reported on the override as a whole.
  const isOwnMistake = given && (!base || (written.value.kind === 'null' ? nullable === false : type));
  return {
    ...variable,
    default: fitDefault(variable, written, isOwnMistake ? given.range : block.header, diagnostics),
  };
}

function hasUsableName(block: Block, diagnostics: Diagnostics): boolean {
  const label = labelOf(block);
  if (!MODULE_CALL_SCHEMA.attributes.has(label.text) && !MODULE_CALL_SCHEMA.blocks.has(label.text)) {
    return checkName(label, 'Invalid variable name', diagnostics);
  }
  diagnostics.push(reservedVariableName(label.text, label.range));
  return false;
}

/** A rule that ignores its variable stays, so that the walk can name a misspelt reference in it. */
function decodeValidations(name: string, content: Content, decoding: Decoding): ConditionBlock[] {
  return decodeRules(content.blocks, decoding, ({ condition }) => {
    const isOwn = (reference: Reference): boolean => reference.kind === 'variable' && reference.name === name;
    if (!referencesIn(condition, [], decoding.dialect).some(isOwn)) {
      decoding.diagnostics.push(ruleWithoutItsVariable(name, condition.range));
    }
    return true;
  });
}

function checkCombinations(variable: Variable, block: Block, { dialect, diagnostics, isOverride }: Decoding): void {
  if (dialect.rejectsEmptyDeprecation && variable.deprecated?.trim() === '') {
    diagnostics.push(emptyDeprecation('Invalid `deprecated` value', labelOf(block).range));
  }
  if (!variable.const || isOverride || !dialect.needsConstVariables) return;
  if (variable.sensitive) diagnostics.push(markedConstVariable('sensitive', block.header));
  if (variable.ephemeral) diagnostics.push(markedConstVariable('ephemeral', block.header));
}

type Default = NonNullable<Variable['default']>;

function fitDefault(
  variable: Variable,
  { value, expression }: Default,
  subject: Range,
  diagnostics: Diagnostics,
): Default {
  const fitted = conform(value, variable.constraint);
  if (fitted.kind === 'failure') {
    diagnostics.push(invalidDefault(variable.sensitive ? 'it is not of the declared type' : fitted.message, subject));
  } else if (fitted.kind === 'null' && !variable.nullable) {
    diagnostics.push(invalidDefault('it is null, but nullable is false', subject));
  } else {
    return { value: fitted, expression };
  }
  return { value: unknownValue(withoutOptional(variable.constraint.type)), expression };
}
