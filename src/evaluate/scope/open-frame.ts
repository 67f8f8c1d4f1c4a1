import {
  contains,
  describeLimit,
  enforceLimit,
  isError,
  LimitError,
  limitExceeded,
  type Diagnostics,
  type Range,
} from '../../diagnostics/index.js';
import { applySteps, evaluate, type Expression, type Traversal } from '../../hcl/index.js';
import { holdsPrivate, resultOfForm, UNKNOWN, type Value } from '../../values/index.js';
import { checkReference, doubtfulReferences } from '../references/check.js';
import { readReference } from '../references/read.js';
import type { WalkDiagnostic } from '../result.js';
import type { Context } from './context.js';
import { ExpressionScope } from './expression-scope.js';
import { asWritten } from './failure.js';
import type { Frame, WalkStage } from './frame.js';
import type { ModuleInstance, Site } from './module-instance.js';
import type { Visit } from './visit.js';
import type { Walk } from './walk.js';

type Surroundings = Pick<Frame, 'walk' | 'stage' | 'visit'>;

export function openFrame(around: Surroundings, site: Site): Frame {
  return new OpenFrame(around, site);
}

/** A value that is too large fails its own block. Only the limit on the whole walk ends the walk. */
export function withinLimits(frame: Frame, work: () => void): void {
  try {
    work();
  } catch (thrown) {
    if (!(thrown instanceof LimitError) || thrown.limit === 'walkSteps') throw thrown;
    frame.report(limitExceeded(thrown.limit, frame.visit.vertex.range));
  }
}

class OpenFrame implements Frame {
  readonly walk: Walk;
  readonly stage: WalkStage;
  readonly visit: Visit;
  readonly module: ModuleInstance;
  readonly context: Context;
  errors = 0;
  readonly #parent: OpenFrame | undefined;
  /** The references that have no value to give. */
  #flawed: Set<Traversal> | undefined;
  /** The expressions that have come to a private value here. */
  #privatePlaces: Range[] | undefined;

  constructor({ walk, stage, visit }: Surroundings, { module, context }: Site, parent?: OpenFrame) {
    this.walk = walk;
    this.stage = stage;
    this.visit = visit;
    this.module = module;
    this.context = context;
    this.#parent = parent;
  }

  within(changes: Partial<Context>): Frame {
    return new OpenFrame(this, { module: this.module, context: Object.assign({}, this.context, changes) }, this);
  }

  elsewhere(site: Site): Frame {
    return new OpenFrame(this, site);
  }

  report(diagnostic: WalkDiagnostic, cause?: Expression): void {
    const place = cause?.range ?? diagnostic.subject;
    const isPrivate = this.#privatePlaces?.some((range) => contains(range, place));
    const explained = this.stage.explain(
      this,
      isPrivate ? { mayQuotePrivate: true, ...diagnostic } : diagnostic,
      cause,
    );
    if (explained) this.visit.diagnostics.push(explained);
    if (isError(diagnostic)) this.#countError();
  }

  checkReferences(traversals: readonly Traversal[]): void {
    for (const traversal of traversals) {
      if (this.context.iterators?.has(traversal.root) || this.#flawed?.has(traversal)) continue;
      if (this.context.names?.covers(traversal)) continue;
      if (!checkReference(this, traversal)) (this.#flawed ??= new Set()).add(traversal);
    }
  }

  evaluate(expression: Expression, isLenient = false): Value {
    const { walk } = this;
    enforceLimit('walkSteps', walk.budget.spent);
    if (expression.kind === 'literal' && !expression.range.file.isPrivate) return expression.value;
    this.checkReferences(doubtfulReferences(this, expression));
    const scope = new ExpressionScope(this, expression);
    const problems: Diagnostics = [];
    const value = evaluate(expression, scope, problems, {
      budget: walk.budget,
      memo: walk.memo,
      tracesUnknowns: walk.state !== 'unknown',
    });
    if (holdsPrivate(value)) (this.#privatePlaces ??= []).push(expression.range);
    if (problems.some(({ cause }) => cause === 'work-limit')) {
      const reason = `It takes ${describeLimit('evaluationSteps')}.`;
      this.visit.unchecked.push({
        what: 'The value of this expression',
        reason,
        subject: expression.range,
        failed: true,
      });
    } else if (isLenient && value.kind === 'unknown') {
      return value;
    }
    for (const problem of problems) this.report(problem, expression);
    return problems.length > 0 || scope.metUnknownToUs ? value : this.stage.fromKnownOperands(value);
  }

  resolve(traversal: Traversal, expression: Expression, diagnostics: Diagnostics): Value {
    const iterator = this.context.iterators?.get(traversal.root);
    if (iterator) return applySteps(iterator.value, traversal.steps, diagnostics);
    if (this.context.names?.covers(traversal)) return this.context.names.resolve(traversal, diagnostics);
    if (this.#flawed?.has(traversal)) return resultOfForm('error', [asWritten(traversal)], UNKNOWN);
    return readReference(this, traversal, expression, diagnostics);
  }

  after<Answer>(ask: () => Promise<Answer>, proceed: (answer: Answer) => void): void {
    this.visit.request(async () => {
      const [result] = await Promise.allSettled([ask()]);
      return () => {
        withinLimits(this, () => {
          if (result.status === 'rejected') throw result.reason;
          proceed(result.value);
        });
      };
    });
  }

  #countError(): void {
    this.errors++;
    if (this.#parent) this.#parent.#countError();
  }
}
