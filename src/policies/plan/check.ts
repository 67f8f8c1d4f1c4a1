import { groupBy, startOf, type Range } from '../../diagnostics/index.js';
import type { WalkDiagnostic, WalkResult } from '../../evaluate/index.js';
import { Budget } from '../../hcl/index.js';
import { describeAddress, type InstanceChange, type Plan } from '../../plan/index.js';
import { Judge, PASSED, type Judgement, type PolicyContext } from '../language/judge.js';
import { matchesTarget, type TeamPolicy, type PolicyOperation } from '../language/model.js';
import type { Reads } from '../language/scope.js';
import { digestOf, mistakeIn, policyFailed, undecided } from './findings.js';
import { moduleSubjects } from './modules.js';
import { providerSubjects } from './providers.js';
import { operationsIn, resourceSubject, type ResourceSetting } from './resources.js';
import type { Rulebook } from './rulebook.js';
import type { NamedSubject, PlannedSubject } from './subject.js';
import { PlanSurroundings } from './surroundings.js';

export interface PolicyCheck {
  readonly plan: Plan;
  /** Those of the plan, unless a comparison has weighed them against other plans. */
  readonly changes?: readonly InstanceChange[];
  readonly context: PolicyContext;
  readonly isModule: boolean;
  readonly privateKeys: readonly string[];
  /** The plan that made the state of `plan`. With none, all is new. */
  readonly basePlan?: Plan | undefined;
  readonly placeOfDeletion?: (change: InstanceChange) => Range;
}

export type PolicyFindings = Pick<WalkResult, 'diagnostics' | 'unchecked'>;

/**
 * Holds a plan to policies. A resource policy speaks of the objects that the plan creates, updates or deletes. All else
 * is held to it only for what the change brings about: a module, a provider, or an object that loses a companion is
 * judged in the base too, and what was as wrong there is left out.
 */
export function checkPolicies(rulebook: Rulebook, check: PolicyCheck): PolicyFindings {
  return new PlanCheck(rulebook, check).run(check.changes ?? check.plan.changes);
}

/** One plan, with what evaluates policies in it. */
interface Bench extends ResourceSetting {
  readonly judge: Judge;
}

class PlanCheck {
  readonly #rulebook: Rulebook;
  readonly #head: Bench;
  readonly #base: Bench | undefined;
  readonly #diagnostics = new Set<WalkDiagnostic>();
  readonly #undecided = new Map<TeamPolicy, PolicyFindings['unchecked'][number]>();

  constructor(rulebook: Rulebook, { plan, basePlan, context, isModule, privateKeys, placeOfDeletion }: PolicyCheck) {
    const budget = new Budget();
    const benchOf = (each: Plan): Bench => {
      const surroundings = new PlanSurroundings(each, isModule, budget);
      return {
        surroundings,
        judge: new Judge(surroundings, context, budget),
        privateKeys: new Set(privateKeys),
        placeOfDeletion: placeOfDeletion ?? (() => startOf(each.root.node.module.directory)),
      };
    };
    this.#rulebook = rulebook;
    this.#head = benchOf(plan);
    this.#base = basePlan && benchOf(basePlan);
  }

  run(changes: readonly InstanceChange[]): PolicyFindings {
    const { judge } = this.#head;
    for (const change of changes) if (change.type !== 'module') this.#checkResource(change);
    this.#checkNamed(this.#rulebook.ofKind('module'), ({ plan }) => moduleSubjects(plan));
    this.#checkNamed(this.#rulebook.ofKind('provider'), ({ plan, isModule }) => providerSubjects(plan, isModule));
    const limit = judge.limit ?? this.#base?.judge.limit;
    const unchecked = [...this.#undecided.values()];
    if (!limit) return { diagnostics: [...this.#diagnostics], unchecked };
    const rest = {
      what: 'The other policies',
      reason: 'One of them met a limit.',
      subject: limit.subject,
      failed: true,
    };
    return { diagnostics: [...this.#diagnostics, limit], unchecked: [...unchecked, rest] };
  }

  #checkResource(change: InstanceChange): void {
    const { instance, type } = change;
    const operations = operationsIn(change);
    if (instance && operations.length > 0) {
      for (const slip of this.#rulebook.slipsAbout(instance)) this.#diagnostics.add(slip);
    }
    for (const operation of operations) {
      const policies = this.#rulebook
        .forType(type)
        .filter(
          (each) => each.operations.includes(operation) && (operation !== 'no-op' || this.#rulebook.looksAround(each)),
        );
      if (policies.length === 0) continue;
      const subject = resourceSubject(change, operation, this.#head);
      for (const policy of policies) this.#checkOperation(policy, change, operation, subject);
    }
  }

  #checkOperation(
    policy: TeamPolicy,
    change: InstanceChange,
    operation: PolicyOperation,
    subject: PlannedSubject,
  ): void {
    const judgement = this.#head.judge.judge(policy, subject);
    if (isClean(judgement)) return;
    if (operation === 'no-op') {
      this.#report(policy, subject, whatIsNew(judgement, this.#judgeFormer(policy, change)));
      return;
    }
    // An object that passed before and fails now is surely changed, and it matters little whether it is also replaced.
    const coversBoth = policy.operations.includes('create') && policy.operations.includes('update');
    const former =
      subject.doubt === 'action' && operation !== 'delete' && coversBoth && this.#judgeFormer(policy, change);
    this.#report(policy, former && isClean(former) ? { ...subject, doubt: undefined } : subject, judgement, operation);
  }

  #judgeFormer(policy: TeamPolicy, { stored }: InstanceChange): Judgement | undefined {
    const base = this.#base;
    const former = stored && base?.surroundings.changeAt(describeAddress(stored.address));
    return former && base?.judge.judge(policy, resourceSubject(former, 'no-op', base));
  }

  #checkNamed(policies: readonly TeamPolicy[], subjectsIn: (surroundings: PlanSurroundings) => NamedSubject[]): void {
    if (policies.length === 0) return;
    const [head, base] = [this.#head, this.#base];
    const formerSubjects = groupBy(base ? subjectsIn(base.surroundings) : [], ({ address }) => address);
    for (const subject of subjectsIn(head.surroundings)) {
      for (const policy of policies) {
        const judgement = (formerSubjects.get(subject.address) ?? []).reduce(
          (left, former) => (isClean(left) || !base ? left : whatIsNew(left, judgeNamed(policy, former, base.judge))),
          judgeNamed(policy, subject, head.judge),
        );
        this.#report(policy, subject, judgement);
      }
    }
  }

  #report(policy: TeamPolicy, subject: PlannedSubject, judgement: Judgement, operation?: PolicyOperation): void {
    const { violations, mistakes, undecided: reads, level } = judgement;
    // What is deleted is written in the base, and only a finding of the change may point there.
    const stage = operation === 'delete' ? 'change' : 'plan';
    for (const each of violations) this.#diagnostics.add({ ...policyFailed(policy, subject, each, level), stage });
    for (const each of mistakes) this.#diagnostics.add({ ...mistakeIn(subject, each, level), stage });
    if (reads && !this.#undecided.has(policy)) this.#undecided.set(policy, undecided(policy, subject, reads));
  }
}

/** Where the name is not known, the policy may not be meant for the subject. */
function judgeNamed(policy: TeamPolicy, subject: NamedSubject, judge: Judge): Judgement {
  const matches = policy.target === '*' || subject.names?.some((name) => matchesTarget(policy.target, name));
  const judgement = matches === false ? PASSED : judge.judge(policy, subject);
  return matches || isClean(judgement) ? judgement : { ...PASSED, undecided: new Map() };
}

function isClean({ violations, mistakes, undecided: reads }: Judgement): boolean {
  return violations.length === 0 && mistakes.length === 0 && !reads;
}

/** Leaves out what the base has too, for the same values. */
function whatIsNew(now: Judgement, former: Judgement | undefined): Judgement {
  if (!former) return now;
  const isAsBefore = (a: Reads, b: Reads | undefined): boolean => b !== undefined && digestOf(a) === digestOf(b);
  return {
    level: now.level,
    violations: now.violations.filter(
      ({ enforcement, reads }) =>
        !isAsBefore(reads, former.violations.find((old) => old.enforcement === enforcement)?.reads),
    ),
    mistakes: now.mistakes.filter(({ subject }) => !former.mistakes.some((old) => old.subject.start === subject.start)),
    undecided: now.undecided && !isAsBefore(now.undecided, former.undecided) ? now.undecided : undefined,
  };
}
