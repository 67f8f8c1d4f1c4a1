import { UNKNOWN, type Value } from '../../values/index.js';
import type { Scope } from '../scope.js';
import { applySteps } from './access.js';
import { functionsNotAllowed, variablesNotAllowed } from './messages/expressions.js';

export const CONSTANT_SCOPE: Scope = {
  resolve(traversal, diagnostics) {
    diagnostics.push(variablesNotAllowed(traversal));
    return UNKNOWN;
  },
  findFunction(call, diagnostics) {
    diagnostics.push(functionsNotAllowed(call));
    return undefined;
  },
};

/** A scope in which these names hide those of `outer`. */
export function withVariables(outer: Scope, variables: ReadonlyMap<string, Value>): Scope {
  return {
    resolve(traversal, diagnostics) {
      const value = variables.get(traversal.root);
      return value ? applySteps(value, traversal.steps, diagnostics) : outer.resolve(traversal, diagnostics);
    },
    findFunction: (call, diagnostics) => outer.findFunction(call, diagnostics),
    comparesToNullShallowly: outer.comparesToNullShallowly,
  };
}
