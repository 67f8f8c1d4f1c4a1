import { isError, type Diagnostics } from '../diagnostics/index.js';
import {
  ANY_CONSTRAINT,
  conform,
  decodeTypeConstraint,
  evaluate,
  type Call,
  type Expression,
  type Scope,
  type SpecialForm,
  type TypeConstraint,
} from '../hcl/index.js';
import {
  defineFunction,
  FunctionError,
  UNKNOWN,
  withoutOptional,
  type FunctionDefinition,
  type Value,
} from '../values/index.js';
import { param } from './arguments.js';

/** Evaluates a call as one of `definition`, so that a special form reports mistakes as any other function does. */
export function callAs(definition: FunctionDefinition, call: Call, scope: Scope, diagnostics: Diagnostics): Value {
  const redirected: Scope = {
    resolve: (traversal, problems) => scope.resolve(traversal, problems),
    findFunction: (found, problems) => (found === call ? definition : scope.findFunction(found, problems)),
  };
  return evaluate(call, redirected, diagnostics);
}

function conversionTo(constraint: TypeConstraint): FunctionDefinition {
  return defineFunction({
    params: [{ ...param.any('value'), allowNull: true, allowDynamic: true }, param.anything('type')],
    returns: withoutOptional(constraint.type),
    nullable: true,
    call: (value) => {
      const result = conform(value, constraint);
      if (result.kind === 'failure') throw new FunctionError(result.message, 0);
      return result;
    },
  });
}

/** `convert(value, type)`, whose second argument is a type constraint and so is read, not evaluated. */
export const convertForm: SpecialForm = {
  kind: 'special-form',
  evaluate(call, scope, diagnostics) {
    const [, type] = call.args;
    const problems: Diagnostics = [];
    const constraint = type ? decodeTypeConstraint(type, problems, { legacyForms: false }) : ANY_CONSTRAINT;
    diagnostics.push(...problems);
    if (problems.some(isError)) return UNKNOWN;
    const args = call.args.map((arg): Expression =>
      arg === type ? { kind: 'literal', value: UNKNOWN, range: arg.range } : arg,
    );
    return callAs(conversionTo(constraint), { ...call, args }, scope, diagnostics);
  },
};
