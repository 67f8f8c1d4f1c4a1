import { isError, textOf, type Diagnostics } from '../diagnostics/index.js';
import { callAs, conform, decodeTypeConstraint, type Expression, type SpecialForm } from '../hcl/index.js';
import {
  defineFunction,
  FunctionError,
  stringValue,
  UNKNOWN,
  withoutOptional,
  type FunctionDefinition,
} from '../values/index.js';
import { param } from './arguments.js';

const PARAMS = [{ ...param.any('value'), allowNull: true, allowDynamic: true }, param.anything('type')] as const;

interface Conversion {
  readonly definition: FunctionDefinition;
  readonly problems: Diagnostics;
}

/** The defaults in a type are evaluated outside the caller's budget, so each type is read only once. */
const conversions = new WeakMap<Expression, Conversion>();

function conversionTo(type: Expression): Conversion {
  const problems: Diagnostics = [];
  const constraint = decodeTypeConstraint(type, problems, { legacyForms: false });
  const definition = defineFunction({
    params: PARAMS,
    returns: withoutOptional(constraint.type),
    nullable: true,
    call: (value) => {
      const result = conform(value, constraint);
      if (result.kind === 'failure') throw new FunctionError(result.message, 0, result.cause);
      return result;
    },
  });
  return { definition, problems };
}

/** `convert(value, type)`, whose second argument is a type constraint and so is read, not evaluated. */
export const convertForm: SpecialForm = {
  kind: 'special-form',
  params: PARAMS,
  evaluate(call, evaluation) {
    const [value, type] = call.args;
    if (!value || !type) return UNKNOWN;
    const conversion = conversions.get(type) ?? conversionTo(type);
    conversions.set(type, conversion);
    evaluation.diagnostics.push(...conversion.problems);
    if (conversion.problems.some(isError)) return UNKNOWN;
    const spelling: Expression = { kind: 'literal', value: stringValue(textOf(type.range)), range: type.range };
    return callAs(conversion.definition, { ...call, args: [value, spelling] }, evaluation);
  },
};
