import { isError, quote, type Diagnostics } from '../diagnostics/index.js';
import { evaluateConstant, isIdentifier, parseFile, readAttributes, writeBody, writeValue } from '../hcl/index.js';
import {
  defineFunction,
  FunctionError,
  isMapping,
  isWhollyKnown,
  mapValues,
  objectValue,
  sortedEntries,
  types,
  unknownValue,
  type FunctionDefinition,
  type Value,
} from '../values/index.js';
import { param, wrongType } from './arguments.js';
import { failureInside } from './templates.js';

function encoder(encode: (value: Value) => string): FunctionDefinition {
  return defineFunction({
    params: [{ ...param.any('value'), allowDynamic: true }],
    returns: types.string,
    call: (value) => (isWhollyKnown(value) ? encode(value) : unknownValue(types.string)),
  });
}

function encodeTfvars(variables: Value): string {
  if (!isMapping(variables)) throw wrongType('an object', variables);
  const attributes = sortedEntries(variables).map(([name, value]) => {
    if (!isIdentifier(name)) throw new FunctionError(`the key ${quote(name)} is not a valid variable name`);
    return { kind: 'attribute', name, value } as const;
  });
  return writeBody(attributes);
}

const decodeTfvars = defineFunction({
  params: [param.string('src')],
  returns: types.dynamic,
  call: (source) => {
    const problems: Diagnostics = [];
    const { body } = parseFile('<tfvars>', Buffer.from(source), problems);
    const values = mapValues(readAttributes(body, problems), ({ expression }) =>
      evaluateConstant(expression, problems),
    );
    const problem = problems.find(isError);
    if (problem) throw failureInside(problem);
    return objectValue(values);
  },
});

/** The functions of the built-in provider, which are called as `provider::terraform::NAME`. */
export const terraformProviderFunctions: ReadonlyMap<string, FunctionDefinition> = new Map([
  ['decode_tfvars', decodeTfvars],
  ['encode_expr', encoder(writeValue)],
  ['encode_tfvars', encoder(encodeTfvars)],
]);
