import type { Diagnostic } from '../../diagnostics/index.js';
import type { PlannedInstance } from '../../plan/index.js';
import type { Planned, PlanRequest, Provider, Rejected, Unanswered } from '../../providers/index.js';
import type { Value } from '../../values/index.js';
import type { TestSurroundings } from '../file-scope.js';

export type PlanAnswer = Planned | Rejected | Unanswered;

/** What a wrapper has against the answer that it gave for an instance. */
export interface Remark {
  readonly errors?: readonly Diagnostic[];
  readonly doubt?: string;
}

/** One instance in one walk of a run. */
export interface Occasion extends TestSurroundings {
  readonly instance: Pick<PlannedInstance, 'address' | 'resource' | 'config'>;
  readonly applies: boolean;
  /** The planner may try other arguments first, so each remark takes the place of the one before. */
  remark(remark: Remark): void;
}

export const NO_ANSWER: Unanswered = { kind: 'unanswered', reason: 'It was not planned.', failed: false };

export function planned(value: Value, changed: readonly string[] = []): Planned {
  return { kind: 'planned', value, changed, requiresReplace: [] };
}

/** A provider whose plans come from elsewhere. Its schemas, its validators and its functions are still its own. */
export function withPlans(provider: Provider, plan: (request: PlanRequest) => Promise<PlanAnswer>): Provider {
  const swapped: Partial<Provider> = { plan, canPlan: () => true, plansBlind: false };
  return new Proxy(provider, {
    get(target, name: keyof Provider): unknown {
      const member: unknown = Reflect.get(name in swapped ? swapped : target, name);
      // A method has to see the provider's private fields.
      return typeof member === 'function' ? member.bind(target) : member;
    },
  });
}
