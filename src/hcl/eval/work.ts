import { enforceLimit } from '../../diagnostics/index.js';
import type { Value } from '../../values/index.js';
import type { Expression } from '../ast.js';

const CHARACTERS_PER_STEP = 64;
const ELEMENTS_PER_STEP = 4;

/** Counts the work of a series of evaluations, so that the caller can bound them all together. */
export class Budget {
  spent = 0;
}

/** The value of a reference. One that fails is unknown too, but `try` treats it differently. */
export interface Operand {
  readonly value: Value;
  readonly fails: boolean;
}

/** The last results of costly expressions, for a series of evaluations in which files and functions stay the same. */
export class ExpressionMemo {
  readonly results = new Map<Expression, { operands: readonly Operand[]; value: Value; metPrivate: boolean }>();
  /** Counts side effects of functions. A scope increments it, so that such a call is not skipped the next time. */
  effects = 0;
}

export interface EvaluationOptions {
  readonly memo?: ExpressionMemo;
  readonly budget?: Budget;
  /**
   * Also evaluates the parts that an unknown would skip, such as the body of a loop over it, so that every unknown
   * result can say what it stands for. The scope is then asked for more than the reference tools would read.
   */
  readonly tracesUnknowns?: boolean;
  /** Asked where `==` or `!=` cannot tell, by a caller that knows what the unknowns stand for. */
  readonly areEqual?: (a: Value, b: Value) => boolean | undefined;
}

/** The state that all parts of one top-level expression share, including the templates that it renders. */
export class Work {
  readonly tracesUnknowns: boolean;
  readonly memo: ExpressionMemo | undefined;
  readonly areEqual: EvaluationOptions['areEqual'];
  /** The private and deprecated values among the operands of the expressions that are under way. */
  readonly markedOperands: Value[] = [];
  /** How many templates, and how many traced loops, are under way inside each other. */
  templateDepth = 0;
  loopDepth = 0;
  steps = 1;
  /** Whether some part has evaluated to a private value. */
  metPrivate = false;

  constructor({ tracesUnknowns = false, memo, areEqual }: EvaluationOptions) {
    this.areEqual = areEqual;
    this.memo = memo;
    this.tracesUnknowns = tracesUnknowns;
  }

  /** An iteration of a loop is one step. */
  spend(steps: number): void {
    enforceLimit('evaluationSteps', (this.steps += steps));
  }

  /** For going through the type of a value, which takes long for a large one even if the result is small. */
  spendOnType(value: Value): void {
    if (value.kind === 'object' || value.kind === 'tuple') this.spend(Math.floor(value.size / ELEMENTS_PER_STEP));
  }

  /** New text counts too, or a short loop over long strings could fill the memory. */
  spendOnText(result: Value): Value {
    if (result.kind === 'string') this.spend(Math.floor(result.value.length / CHARACTERS_PER_STEP));
    return result;
  }
}
