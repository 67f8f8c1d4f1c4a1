import type { Diagnostics } from '../../diagnostics/index.js';
import { functionOfUndeclaredProvider } from '../../graph/index.js';
import type { Call } from '../../hcl/index.js';
import type { FunctionAnswer, FunctionSignature, Provider, Unanswered } from '../../providers/index.js';
import {
  deepMarks,
  FunctionError,
  isWhollyKnown,
  MARK,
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

/**
 * Evaluation is synchronous and plugins are not. A call with no answer yet gives an unknown and is
 * noted; once the noted calls are answered, the walk is run again.
 */
export class ProviderFunctions {
  readonly #answers = new Map<string, FunctionAnswer | Unanswered>();
  readonly #pending = new Map<string, () => Promise<FunctionAnswer | Unanswered>>();

  find(call: Call, frame: Frame, diagnostics: Diagnostics): FunctionDefinition | undefined {
    const { graph, dialect } = frame.walk;
    const { module } = frame.module.node;
    const [, localName = '', ...rest] = call.name.split('::');
    const name = rest.at(-1) ?? '';
    const required = module.requiredProviders.get(localName);
    const provider = required && graph.providers.get(required.address);
    const signature = provider?.functionSignature(name);
    const wellFormed = rest.length === 1 || (rest.length === 2 && dialect.configuresProvidersForFunctions);
    if (provider && signature && wellFormed) return this.#define(provider, name, signature, call, frame);
    frame.noteUnknownToUs();
    if (!required && !module.mayHaveLost(localName)) {
      diagnostics.push(functionOfUndeclaredProvider(call, localName, module, dialect));
    } else if (provider && provider.standsInFor === undefined && !dialect.configuresProvidersForFunctions) {
      diagnostics.push(unknownProviderFunction(call, name, provider));
    }
    return undefined;
  }

  /** Asks for the calls that were noted. False when there were none, so the last walk stands. */
  async answerPending(): Promise<boolean> {
    const pending = [...this.#pending];
    this.#pending.clear();
    await Promise.all(pending.map(async ([key, ask]) => this.#answers.set(key, await ask())));
    return pending.length > 0;
  }

  #define(
    provider: Provider,
    name: string,
    signature: FunctionSignature,
    call: Call,
    frame: Frame,
  ): FunctionDefinition {
    const { params, variadic, returns } = signature;
    const run = (args: readonly Value[]): Value => {
      const takesUnknown = (index: number): boolean => (params[index] ?? variadic)?.allowUnknown ?? false;
      const marks = deepMarks(tupleValue(args));
      const unknown = withMarks(unknownValue(returns), marks);
      if (args.some((arg, index) => !isWhollyKnown(arg) && !takesUnknown(index))) return unknown;
      const answer = this.#recall(provider, name, args);
      if (answer?.kind === 'value') return withMarks(answer.value, marks);
      if (answer?.kind === 'error') {
        const secret = marks & (MARK.sensitive | MARK.ephemeral);
        throw new FunctionError(secret ? 'the provider rejects the sensitive value' : answer.message, answer.argument);
      }
      if (answer) reportUnanswered(frame, call.name, answer, call.range);
      frame.noteUnknownToUs();
      return unknown;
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

  #recall(provider: Provider, name: string, args: readonly Value[]): FunctionAnswer | Unanswered | undefined {
    const all = tupleValue(args);
    const key = JSON.stringify([provider.address, name, typeToJson(all.type), valueKey(all)]);
    const answer = this.#answers.get(key);
    if (!answer) this.#pending.set(key, () => provider.callFunction(name, args));
    return answer;
  }
}
