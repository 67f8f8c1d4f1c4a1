import {
  defineFunction,
  FunctionError,
  typeMismatch,
  types,
  type FunctionDefinition,
  type Type,
} from '../values/index.js';
import { converted, marked, param } from './arguments.js';

function conversionTo(type: Type): FunctionDefinition {
  return defineFunction({
    params: [marked({ ...param.any('v'), allowNull: true, allowDynamic: true })],
    returns: (value) => {
      const mismatch = typeMismatch(value.type, type);
      if (mismatch) throw new FunctionError(mismatch.message, 0, mismatch.cause);
      return type;
    },
    nullable: true,
    call: (value) => converted(value, type, 0),
  });
}

export const CONVERSIONS = {
  tobool: conversionTo(types.bool),
  tonumber: conversionTo(types.number),
  tostring: conversionTo(types.string),
  tolist: conversionTo(types.list(types.dynamic)),
  toset: conversionTo(types.set(types.dynamic)),
  tomap: conversionTo(types.map(types.dynamic)),
};

/** `list()` and `map()` are still there, but only to say what to write instead. */
export function removedInFavourOf(replacement: string): FunctionDefinition {
  return defineFunction({
    params: [],
    variadic: param.anything('vals'),
    returns: types.dynamic,
    call: () => {
      throw new FunctionError(`it was removed in Terraform 0.15; write ${replacement} instead`);
    },
  });
}
