import { isError, textOf, type Diagnostic, type Diagnostics } from '../../diagnostics/index.js';
import {
  applySteps,
  callAs,
  evaluate,
  type Attribute,
  type Call,
  type Callable,
  type EvaluationOptions,
  type Expression,
  type Scope,
  type Traversal,
} from '../../hcl/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import { LOOKUPS, NEVER_CALLED } from './functions.js';
import { memberOf } from './names.js';

/** Each reader of a local takes over its reads, so they must be few. */
const MOST_READS = 32;

/** What an expression took from outside the policy, directly or through locals, with the last read last. */
export type Reads = ReadonlyMap<Traversal | Call, Value>;

export interface Evaluated {
  readonly value: Value;
  readonly reads: Reads;
  /** The first error, if there is one. */
  readonly mistake: Diagnostic | undefined;
}

/** What all the scopes of one plan or test share. */
export interface ScopeSetting {
  readonly functions: ReadonlyMap<string, Callable>;
  readonly options: EvaluationOptions;
  /** Where a limit was met. It is kept apart, so that no `core::try` around a local takes it for a missing value. */
  readonly limits: Diagnostics;
}

export interface ScopeContents {
  /** By the name that a reference starts with. */
  readonly values: ReadonlyMap<string, Value>;
  readonly inputs: ReadonlyMap<string, Value>;
  readonly locals: ReadonlyMap<string, Attribute>;
  /** For the locals of the file, which those of a policy hide. */
  readonly outer?: PolicyScope;
}

/**
 * Gives names their meaning in a policy file, or in one policy for one subject. A local is evaluated when it is first
 * read, so one that a filter makes needless costs nothing. The names have all been checked when the file was decoded.
 */
export class PolicyScope {
  readonly #setting: ScopeSetting;
  readonly #contents: ScopeContents;
  readonly #locals = new Map<string, Evaluated>();

  constructor(setting: ScopeSetting, contents: ScopeContents) {
    this.#setting = setting;
    this.#contents = contents;
  }

  evaluate(expression: Expression): Evaluated {
    const reads = new Map<Traversal | Call, Value>();
    const note = (source: Traversal | Call, value: Value): Value => {
      reads.delete(source);
      if (source.range.end > source.range.start) reads.set(source, value);
      const [oldest] = reads.size > MOST_READS ? reads.keys() : [];
      if (oldest) reads.delete(oldest);
      return value;
    };
    const scope: Scope = {
      resolve: (traversal, diagnostics) => this.#resolve(traversal, diagnostics, note),
      findFunction: (call) => this.#findFunction(call, note),
    };
    const diagnostics: Diagnostics = [];
    const value = evaluate(expression, scope, diagnostics, this.#setting.options);
    const limit = diagnostics.find(({ code }) => code === 'limit-exceeded');
    if (limit) this.#setting.limits.push(limit);
    return { value, reads, mistake: limit ? undefined : diagnostics.find(isError) };
  }

  #resolve(traversal: Traversal, diagnostics: Diagnostics, note: Note): Value {
    const { root, steps } = traversal;
    const { values, inputs } = this.#contents;
    const whole = values.get(root);
    if (whole) return note(traversal, applySteps(whole, steps, diagnostics));
    const name = memberOf(traversal) ?? '';
    if (root === 'input') return applySteps(inputs.get(name) ?? UNKNOWN, steps.slice(1), diagnostics);
    const { value, reads, mistake } = this.#local(name);
    for (const [source, read] of reads) note(source, read);
    if (mistake) diagnostics.push(mistake);
    return mistake ? value : applySteps(value, steps.slice(1), diagnostics);
  }

  #local(name: string): Evaluated {
    const { locals, outer } = this.#contents;
    const expression = locals.get(name)?.expression;
    if (!expression) return outer ? outer.#local(name) : { value: UNKNOWN, reads: new Map(), mistake: undefined };
    const local = this.#locals.get(name) ?? this.evaluate(expression);
    this.#locals.set(name, local);
    return local;
  }

  #findFunction(call: Call, note: Note): Callable {
    const found = this.#setting.functions.get(call.name) ?? NEVER_CALLED;
    if (found.kind !== 'function' || (found !== NEVER_CALLED && !LOOKUPS.has(call.name))) return found;
    return { kind: 'special-form', evaluate: (whole, evaluation) => note(call, callAs(found, whole, evaluation)) };
  }
}

type Note = (source: Traversal | Call, value: Value) => Value;

/** `attrs.tags.Owner`, `core::getresources()`. */
export function describeRead(source: Traversal | Call): string {
  return source.kind === 'call' ? `${source.name}()` : textOf(source.range);
}
