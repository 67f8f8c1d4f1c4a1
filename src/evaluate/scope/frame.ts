import type { Resource } from '../../config/index.js';
import { isError, type Diagnostic, type Diagnostics } from '../../diagnostics/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import {
  applySteps,
  evaluate,
  type Call,
  type Callable,
  type Expression,
  type Scope,
  type Traversal,
} from '../../hcl/index.js';
import { holdsUnknownToUs, UNKNOWN, type Value } from '../../values/index.js';
import { explain } from '../provenance/explain.js';
import { checkReference, doubtfulReferences, type Flaw } from '../references/check.js';
import { readsUnknownToUs } from '../references/instance-access.js';
import { readReference } from '../references/read.js';
import type { WalkDiagnostic } from '../result.js';
import type { ModuleInstance } from './module-instance.js';
import { untilApply } from './until-apply.js';
import type { Walk } from './walk.js';

interface BlockIterator {
  /** An object of `key` and `value`. */
  readonly value: Value;
  readonly key: Value;
  /** The block's `for_each`, and the frame that evaluated it. */
  readonly collection: Expression;
  readonly frame: Frame;
}

/** What an expression can see besides its module, and what it is evaluated for. */
export interface Context {
  /** Of the instance that is being checked. */
  readonly address: string;
  /** False when an unknown `count` or `for_each` leaves open whether a real plan gets here. */
  readonly certain: boolean;
  readonly countIndex?: Value | undefined;
  readonly eachKey?: Value | undefined;
  readonly eachValue?: Value | undefined;
  /** The `for_each` that `each` comes from. */
  readonly eachSource?: Expression | undefined;
  /** Of the dynamic blocks around. */
  readonly iterators?: ReadonlyMap<string, BlockIterator>;
  readonly self?: { readonly vertex: ResourceVertex; readonly value: Value };
  /** The resource whose arguments these are, which may not read itself. */
  readonly configuring?: Resource;
  /** The variable whose rules these are. They see its value even in `validate`. */
  readonly validating?: string;
  /** The `check` block around, whose data source is in sight. */
  readonly check?: string | undefined;
}

/** The scope in which one instance of one vertex is evaluated. */
export class Frame implements Scope {
  readonly walk: Walk;
  readonly module: ModuleInstance;
  readonly context: Context;
  /** The expression that is being evaluated, or was last. */
  expression: Expression | undefined;
  /** What the last deprecated thing that was read is, for the warning that follows. */
  deprecation: string | undefined;
  #errors = 0;
  #parent: Frame | undefined;
  #flaws: Map<Traversal, Flaw> | undefined;
  #sawUnknownToUs = false;

  private constructor(walk: Walk, module: ModuleInstance, context: Context) {
    this.walk = walk;
    this.module = module;
    this.context = context;
  }

  /** The outermost frame of something that a module instance declares. */
  static of(walk: Walk, module: ModuleInstance, name: string): Frame {
    return new Frame(walk, module, { address: module.addressOf(name), certain: module.certain });
  }

  /** How many errors were reported here and in the frames within. */
  get errors(): number {
    return this.#errors;
  }

  within(changes: Partial<Context>): Frame {
    const inner = new Frame(this.walk, this.module, Object.assign({}, this.context, changes));
    inner.#parent = this;
    return inner;
  }

  elsewhere(module: ModuleInstance, name: string): Frame {
    return Frame.of(this.walk, module, name);
  }

  /** `cause` is the expression whose values brought the problem about. */
  report(diagnostic: WalkDiagnostic, cause?: Expression): void {
    const explained = explain(diagnostic, this, cause);
    if (explained) this.walk.diagnostics.push(explained);
    if (isError(diagnostic)) this.#countError();
  }

  /** Checks what can be told without values. It holds in every branch, and also inside `try`. */
  checkReferences(traversals: readonly Traversal[]): void {
    if (traversals.length === 0) return;
    for (const traversal of traversals) {
      if (this.context.iterators?.has(traversal.root) || this.#flaws?.has(traversal)) continue;
      const flaw = checkReference(this, traversal);
      if (flaw) (this.#flaws ??= new Map()).set(traversal, flaw);
    }
  }

  /** The error that was reported of a reference, here or in a frame around. */
  mistakeIn(traversal: Traversal): Diagnostic | undefined {
    return this.#flaws?.get(traversal)?.mistake ?? this.#parent?.mistakeIn(traversal);
  }

  /** With `isLenient`, a failure that leaves the whole value unknown is not reported. */
  evaluate(expression: Expression, isLenient = false): Value {
    this.walk.enforceStepLimit();
    if (expression.kind === 'literal') return expression.value;
    this.checkReferences(doubtfulReferences(this, expression));
    this.#sawUnknownToUs = false;
    const problems: Diagnostics = [];
    this.expression = expression;
    this.walk.functions.caller = this;
    const value = evaluate(expression, this, problems, { budget: this.walk.budget });
    if (isLenient && value.kind === 'unknown') return value;
    if (problems.length === 0) return this.walk.planning && this.#knowsAllThatPlanKnows() ? untilApply(value) : value;
    for (const problem of problems) this.report(problem, expression);
    return value;
  }

  /** Says that the expression at hand met something that a real plan might know, and we do not. */
  noteUnknownToUs(): void {
    this.#sawUnknownToUs = true;
  }

  resolve(traversal: Traversal, diagnostics: Diagnostics): Value {
    const iterator = this.context.iterators?.get(traversal.root);
    let value: Value = UNKNOWN;
    if (iterator) value = applySteps(iterator.value, traversal.steps, diagnostics);
    else if (!this.#flaws?.has(traversal)) value = readReference(this, traversal, diagnostics);
    if (holdsUnknownToUs(value)) this.#sawUnknownToUs ||= readsUnknownToUs(this.expression, traversal, value);
    return value;
  }

  findFunction(call: Call, diagnostics: Diagnostics): Callable | undefined {
    return this.walk.functions.find(call, this, diagnostics);
  }

  #knowsAllThatPlanKnows(): boolean {
    return !this.#sawUnknownToUs;
  }

  #countError(): void {
    this.#errors++;
    if (this.#parent) this.#parent.#countError();
  }
}
