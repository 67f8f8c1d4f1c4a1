import type { Diagnostics } from '../../diagnostics/index.js';
import { functionOfUndeclaredProvider } from '../../graph/index.js';
import type { Call } from '../../hcl/index.js';
import type { FunctionAnswer, FunctionSignature, Provider, Unanswered } from '../../providers/index.js';
import {
  deepMarks,
  FunctionError,
  isWhollyKnown,
  SECRET_MARKS,
  tupleValue,
  typeToJson,
  unknownValue,
  valueKey,
  withMarks,
  type FunctionDefinition,
  type Value,
} from '../../values/index.js';
import { unknownProviderFunction } from '../messages/providers.js';
import { reportUnanswered } from '../validators.js';
import type { Frame } from './frame.js';

/** `onUnanswered` is told of a call whose result a real plan has, and we do not. */
export function findProviderFunction(
  frame: Frame,
  call: Call,
  diagnostics: Diagnostics,
  onUnanswered: () => void,
): FunctionDefinition | undefined {
  const { graph, dialect } = frame.walk;
  const { module } = frame.module.node;
  const [, localName = '', ...rest] = call.name.split('::');
  const name = rest.at(-1) ?? '';
  const required = module.requiredProviders.get(localName);
  const provider = required && graph.providers.get(required.address);
  const signature = provider?.functionSignature(name);
  const wellFormed = rest.length === 1 || (rest.length === 2 && dialect.configuresProvidersForFunctions);
  if (provider && signature && wellFormed) {
    return define(signature, (args) => {
      const answer = answerSoFar(frame, provider, name, args);
      if (answer && answer.kind !== 'unanswered') return answer;
      if (answer) reportUnanswered(frame, call.name, answer, call.range);
      onUnanswered();
      return undefined;
    });
  }
  if (!required && !module.mayHaveLost(localName)) {
    diagnostics.push(functionOfUndeclaredProvider(call, localName, module, dialect));
  } else if (provider && provider.substituteFor === undefined && !dialect.configuresProvidersForFunctions) {
    diagnostics.push(unknownProviderFunction(call, name, provider));
  }
  return undefined;
}

function define(
  { params, variadic, returns }: FunctionSignature,
  answerFor: (args: readonly Value[]) => FunctionAnswer | undefined,
): FunctionDefinition {
  const run = (args: readonly Value[]): Value => {
    const takesUnknown = (index: number): boolean => (params[index] ?? variadic)?.allowUnknown ?? false;
    const marks = deepMarks(tupleValue(args));
    const answer = args.every((arg, index) => isWhollyKnown(arg) || takesUnknown(index)) ? answerFor(args) : undefined;
    if (answer?.kind !== 'error') return withMarks(answer?.value ?? unknownValue(returns), marks);
    const message = marks & SECRET_MARKS ? 'the provider rejects the sensitive value' : answer.message;
    throw new FunctionError(message, answer.argument);
  };
  // Marks stay on the arguments, so that the provider layer knows which answers it must not store.
  return {
    kind: 'function',
    params: params.map((param) => ({ ...param, allowMarked: true })),
    variadic: variadic && { ...variadic, allowMarked: true },
    refinement: undefined,
    returnType: () => returns,
    run,
  };
}

/** Evaluation is synchronous and plugins are not. With no answer yet, the visit is made again once there is one. */
function answerSoFar(
  { walk, visit }: Frame,
  provider: Provider,
  name: string,
  args: readonly Value[],
): FunctionAnswer | Unanswered | undefined {
  const all = tupleValue(args);
  const key = JSON.stringify([provider.address, name, typeToJson(all.type), valueKey(all)]);
  const known = walk.functionAnswers.get(key);
  if (known && !(known instanceof Promise)) return known;
  const asked =
    known ??
    provider.callFunction(name, args).then((answer) => {
      walk.functionAnswers.set(key, answer);
    });
  walk.functionAnswers.set(key, asked);
  visit.repeatAfter(asked);
  return undefined;
}
