import { defineFunction, types, unknownValue } from '../values/index.js';
import { param } from './arguments.js';

const result = unknownValue(types.string);
const withoutArguments = defineFunction({ params: [], returns: types.string, nullable: true, call: () => result });

/** Their results differ from run to run, so all that can be checked is their arguments. */
export const IMPURE = {
  timestamp: withoutArguments,
  plantimestamp: withoutArguments,
  uuid: withoutArguments,
  bcrypt: defineFunction({
    params: [param.string('str')],
    variadic: param.number('cost'),
    returns: types.string,
    nullable: true,
    call: () => result,
  }),
};
