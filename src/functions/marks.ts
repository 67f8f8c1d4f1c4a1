import {
  deepMarks,
  defineFunction,
  mapChildren,
  MARK,
  nullValue,
  types,
  unknownValue,
  withMarks,
  withoutMarks,
  type FunctionDefinition,
  type Value,
} from '../values/index.js';
import { marked, marksOf, param } from './arguments.js';

const PARAMS = [marked(param.anything('value'))] as const;

function markFunction(change: (value: Value) => Value): FunctionDefinition {
  return defineFunction({ params: PARAMS, returns: types.dynamic, nullable: true, call: change });
}

export const sensitive = markFunction((value) => withMarks(value, MARK.sensitive));
export const nonsensitive = markFunction((value) => withoutMarks(value, MARK.sensitive));
export const ephemeralasnull = markFunction(withoutEphemeral);

function withoutEphemeral(value: Value): Value {
  if (!(deepMarks(value) & MARK.ephemeral)) return value;
  if (!(value.marks & MARK.ephemeral)) return mapChildren(value, withoutEphemeral);
  const replacement = value.kind === 'unknown' ? unknownValue(value.type) : nullValue(value.type);
  return withMarks(replacement, value.marks & ~MARK.ephemeral);
}

const isSensitive = (value: Value): boolean => (value.marks & MARK.sensitive) !== 0;

/** An unknown value may turn out to be sensitive, but one that is sensitive already stays so. */
export const terraformIssensitive = defineFunction({
  params: PARAMS,
  returns: types.bool,
  nullable: true,
  call: (value) => isSensitive(value) || (value.kind === 'unknown' && unknownValue(types.bool)),
});

export const opentofuIssensitive = defineFunction({
  params: PARAMS,
  returns: types.bool,
  call: (value) => (value.kind === 'unknown' ? unknownValue(types.bool) : isSensitive(value)),
});

/**
 * A function that handles marks itself never sees an unknown argument, so its unknown result has lost them.
 * This makes a variant whose unknown result keeps the marks of its fixed arguments.
 */
export function keepingMarksWhenUnknown(definition: FunctionDefinition): FunctionDefinition {
  return {
    ...definition,
    params: definition.params.map((parameter) => ({ ...parameter, allowUnknown: true })),
    run: (args, type) => {
      const fixed = args.slice(0, definition.params.length);
      const isUnknown = fixed.some(({ kind }) => kind === 'unknown');
      return isUnknown ? withMarks(unknownValue(type), marksOf(fixed)) : definition.run(args, type);
    },
  };
}
