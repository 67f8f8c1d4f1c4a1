import type { Module, ModuleCall, Output, Repetition, Variable } from '../../config/index.js';
import type { Diagnostics } from '../../diagnostics/index.js';
import type { Gap } from '../../functions/index.js';
import type { ResourceVertex, Vertex } from '../../graph/index.js';
import type { Callable, Expression, Step, Traversal } from '../../hcl/index.js';
import type { Value } from '../../values/index.js';
import type { WalkDiagnostic } from '../result.js';
import type { Context, Expansion } from './context.js';
import type { ModuleInstance, Site } from './module-instance.js';
import type { Visit } from './visit.js';
import type { Walk } from './walk.js';

/** Where one instance of one vertex is evaluated. */
export interface Frame {
  readonly walk: Walk;
  readonly stage: WalkStage;
  readonly visit: Visit;
  readonly module: ModuleInstance;
  readonly context: Context;
  /** How many errors were reported here and in the frames within. */
  readonly errors: number;
  within(changes: Partial<Context>): Frame;
  /** A frame of the same visit in another place, such as the one where a module's arguments are written. */
  elsewhere(site: Site): Frame;
  /** `cause` is the expression whose values brought the problem about. */
  report(diagnostic: WalkDiagnostic, cause?: Expression): void;
  /** Checks what can be told without values. It holds in every branch, and also inside `try`. */
  checkReferences(traversals: readonly Traversal[]): void;
  /** With `isLenient`, a failure that leaves the whole value unknown is not reported. */
  evaluate(expression: Expression, isLenient?: boolean): Value;
  /** The value of a traversal that is part of `expression`. */
  resolve(traversal: Traversal, expression: Expression, diagnostics: Diagnostics): Value;
  /** Goes on once `ask` has its answer. What needs this vertex waits until then, and the rest of the walk does not. */
  after<Answer>(ask: () => Promise<Answer>, proceed: (answer: Answer) => void): void;
}

export type Visitors = { readonly [Each in Vertex as Each['kind']]: (frame: Frame, vertex: Each) => void };

/** When the reference tools need to know a block's instances. */
export type Needed = 'on-load' | 'on-plan' | 'on-apply';

/** All in which a walk as `validate` differs from one as `plan`. */
export interface WalkStage {
  readonly name: 'validate' | 'plan';
  readonly visitors: Visitors;
  /** Variables have the values that the deployment and the callers give. Otherwise only their own rules see those. */
  readonly knowsVariables: boolean;
  /** The arguments in a dynamic block over an unknown are evaluated, and not only its structure checked. */
  readonly evaluatesUncountedContent: boolean;
  /** What a failed precondition guards is not evaluated. */
  readonly stopsAtPreconditions: boolean;
  readonly rejectsSelfReference: boolean;
  /** The value of `terraform.applying`. */
  readonly applying: Value;
  /** Built-in functions that have another meaning in this stage, by name. */
  readonly functions: ReadonlyMap<string, Callable>;
  /** Checks a block's `count`, `for_each` or `enabled`, and says which instances to walk. */
  expand(frame: Frame, repetition: Repetition | undefined, needed: Needed): Expansion;
  /** A resource as a whole: one object, or all its instances. */
  readResource(frame: Frame, vertex: ResourceVertex, traversal: Traversal, expression: Expression): Value;
  /** The value of `module.NAME` with the steps after it applied. */
  readModule(frame: Frame, reading: ModuleReading, diagnostics: Diagnostics): Value;
  /** The result of an expression that read nothing which is unknown only to us. */
  fromKnownOperands(result: Value): Value;
  /** Why a file that is not there may be there for a real run. */
  excuseAbsence(frame: Frame, path: string): Gap | undefined;
  /** Warns of attributes that conversion to a variable's type silently drops. Without `given`, of its default's. */
  checkDroppedAttributes(frame: Frame, variable: Variable, expression: Expression, given?: Value): void;
  /** The problem as it is told, or nothing for one that may well come only from what we do not know. */
  explain(frame: Frame, diagnostic: WalkDiagnostic, cause: Expression | undefined): WalkDiagnostic | undefined;
}

/** A reference to a module that was loaded. */
export interface ModuleReading {
  readonly call: ModuleCall;
  readonly module: Module;
  /** The steps after `module.NAME`. */
  readonly steps: readonly Step[];
  /** The output that they name. */
  readonly output: Output | undefined;
}
