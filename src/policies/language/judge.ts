import { limitExceeded, LIMITS, shortened, type Diagnostic, type Diagnostics } from '../../diagnostics/index.js';
import type { Budget, Expression } from '../../hcl/index.js';
import {
  convert,
  holdsSecret,
  nullValue,
  objectValue,
  secrecyOf,
  termOf,
  types,
  UNKNOWN,
  type Value,
} from '../../values/index.js';
import { policyFunctions, type PolicySurroundings } from './functions.js';
import { notOneOf, wrongKindOfValue } from './messages.js';
import { LEVELS, type Enforcement, type EnforcementLevel, type TeamPolicy, type SharedDeclarations } from './model.js';
import { PolicyScope, type Evaluated, type Reads, type ScopeSetting } from './scope.js';

/** What a policy is held against: a resource, a module or a provider, real or mocked. */
export interface Judged {
  readonly attrs: Value;
  readonly priorAttrs?: Value | undefined;
  readonly meta: Value;
}

/** What `deployment.name`, `deployment.workspace` and `root.path` give. */
export interface PolicyContext {
  readonly name: Value;
  readonly workspace: Value;
  readonly path: Value;
}

export interface FailedCondition {
  readonly enforcement: Enforcement;
  /** With a word in the place of each part that is secret or unknown. */
  readonly message: string | undefined;
  readonly reads: Reads;
}

export interface Judgement {
  readonly violations: readonly FailedCondition[];
  /** Where the policy could not be evaluated for this subject. */
  readonly mistakes: readonly Diagnostic[];
  /** What was read by a filter or a condition that stayed unknown. */
  readonly undecided: Reads | undefined;
  /** Undefined when it is not known, and when there is nothing to report. */
  readonly level?: EnforcementLevel | undefined;
}

/** Longer than a report shows. Each instance keeps its own until they are merged. */
const LONGEST_MESSAGE = 8000;

export const PASSED: Judgement = { violations: [], mistakes: [], undecided: undefined };

/**
 * Evaluates policies in the surroundings of one plan or one test. A condition is true, false or unknown, and only a
 * false one under a true filter is a violation.
 */
export class Judge {
  readonly #setting: ScopeSetting;
  readonly #budget: Budget;
  readonly #values: ReadonlyMap<string, Value>;
  readonly #fileScopes = new Map<SharedDeclarations, PolicyScope>();

  constructor(surroundings: PolicySurroundings, { name, workspace, path }: PolicyContext, budget: Budget) {
    const options = { budget, areEqual: (a: Value, b: Value) => surroundings.areEqual(a, b) };
    this.#setting = { functions: policyFunctions(surroundings), options, limits: [] };
    this.#budget = budget;
    this.#values = new Map([
      ['deployment', objectValue(new Map(Object.entries({ name, workspace })))],
      ['root', objectValue(new Map(Object.entries({ path })))],
    ]);
  }

  /** The limit that was met. Nothing is judged after that. */
  get limit(): Diagnostic | undefined {
    return this.#setting.limits[0];
  }

  judge(policy: TeamPolicy, subject: Judged): Judgement {
    if (this.limit) return PASSED;
    const judgement = this.#judge(policy, this.#scopeOf(policy, subject));
    if (this.#budget.spent > LIMITS.walkSteps.most) {
      this.#setting.limits.push(limitExceeded('walkSteps', policy.header));
    }
    return judgement;
  }

  /** Reports a level that is wrong whatever the subject is. */
  checkLevel(policy: TeamPolicy, diagnostics: Diagnostics): void {
    levelOf(policy, this.#scopeOf(policy, { attrs: UNKNOWN, priorAttrs: UNKNOWN, meta: UNKNOWN }), diagnostics);
  }

  #judge(policy: TeamPolicy, scope: PolicyScope): Judgement {
    const mistakes: Diagnostics = [];
    const filter = policy.filter && testOf('filter', policy.filter, scope);
    if (filter?.holds === false) return PASSED;
    if (filter?.mistake) return { ...PASSED, mistakes: [filter.mistake], level: levelOf(policy, scope, []) };
    const violations: FailedCondition[] = [];
    let undecided: Reads | undefined;
    for (const enforcement of policy.enforcements) {
      const { holds, reads, mistake } = testOf('condition', enforcement.condition, scope);
      if (holds) continue;
      if (filter && !filter.holds) return { ...PASSED, undecided: filter.reads };
      if (mistake) mistakes.push(mistake);
      else if (holds === undefined) undecided ??= reads;
      else {
        violations.push({ enforcement, reads, message: enforcement.message && messageOf(enforcement.message, scope) });
      }
    }
    const level = violations.length + mistakes.length > 0 ? levelOf(policy, scope, mistakes) : undefined;
    return { violations, mistakes, undecided, level };
  }

  #scopeOf({ shared, locals }: TeamPolicy, { attrs, priorAttrs = nullValue(), meta }: Judged): PolicyScope {
    const { inputs } = shared;
    const outer =
      this.#fileScopes.get(shared) ??
      new PolicyScope(this.#setting, { values: this.#values, inputs, locals: shared.locals });
    this.#fileScopes.set(shared, outer);
    const values = new Map(this.#values).set('attrs', attrs).set('prior_attrs', priorAttrs).set('meta', meta);
    return new PolicyScope(this.#setting, { values, inputs, locals, outer });
  }
}

function testOf(argument: string, expression: Expression, scope: PolicyScope): Evaluated & { holds?: boolean } {
  const evaluated = scope.evaluate(expression);
  const result = convert(evaluated.value, types.bool);
  if (evaluated.mistake || result.kind === 'unknown') return evaluated;
  if (result.kind === 'bool') return { ...evaluated, holds: result.value };
  return { ...evaluated, mistake: wrongKindOfValue(argument, 'true or false', evaluated.value, expression.range) };
}

function levelOf({ level }: TeamPolicy, scope: PolicyScope, diagnostics: Diagnostics): EnforcementLevel | undefined {
  if (!level) return 'mandatory';
  const { value, mistake } = scope.evaluate(level);
  const found = LEVELS.find((each) => value.kind === 'string' && value.value === each);
  if (mistake) diagnostics.push(mistake);
  else if (!found && value.kind !== 'unknown') {
    diagnostics.push(notOneOf('enforcement_level', value, LEVELS, level.range));
  }
  return found;
}

/** Each piece is evaluated by itself, so that one that is secret, unknown or wrong costs only itself. */
function messageOf(message: Expression, scope: PolicyScope): string {
  const pieces = message.kind === 'template' ? message.parts : [message];
  const texts = pieces.map((piece) => shortened(shownInMessage(scope.evaluate(piece).value), LONGEST_MESSAGE));
  return shortened(texts.join(''), LONGEST_MESSAGE);
}

function shownInMessage(value: Value): string {
  if (holdsSecret(value)) return `(${secrecyOf(value)})`;
  const term = termOf(value);
  if (term?.kind === 'template') {
    return term.parts.map((part) => (termOf(part) ? '(unknown)' : shownInMessage(part))).join('');
  }
  const text = convert(value, types.string);
  if (text.kind === 'string') return text.value;
  return value.kind === 'null' ? '(null)' : '(unknown)';
}
