import type { Diagnostic } from '../../diagnostics/index.js';
import { callsOf } from '../../hcl/index.js';
import type { PlannedInstance } from '../../plan/index.js';
import { impliedType, type BlockSchema, type Provider } from '../../providers/index.js';
import { matchesTarget, type TeamPolicy, type SubjectKind } from '../language/model.js';
import { sharedLocalsOf } from '../language/fingerprint.js';
import { ownExpressionsOf } from '../language/names.js';
import { misspeltAttributes, misspeltTargets } from './misspellings.js';

/** A set of policies, indexed once for all the plans of a run, so that a policy costs nothing where its type is not used. */
export class Rulebook {
  readonly policies: readonly TeamPolicy[];
  readonly #byType = new Map<string, readonly TeamPolicy[]>();
  readonly #lookingAround: ReadonlySet<TeamPolicy>;
  readonly #slips = new WeakMap<BlockSchema, readonly Diagnostic[]>();
  readonly #misspeltTargets = new WeakMap<Provider, readonly [string, Diagnostic][]>();

  constructor(policies: readonly TeamPolicy[]) {
    this.policies = policies;
    this.#lookingAround = new Set(policies.filter(readsOtherObjects));
  }

  ofKind(kind: SubjectKind): TeamPolicy[] {
    return this.policies.filter((policy) => policy.kind === kind);
  }

  forType(type: string): readonly TeamPolicy[] {
    const found = this.#byType.get(type) ?? this.ofKind('resource').filter(({ target }) => matchesTarget(target, type));
    this.#byType.set(type, found);
    return found;
  }

  /** Whether a change to another object can alter its verdict. */
  looksAround(policy: TeamPolicy): boolean {
    return this.#lookingAround.has(policy);
  }

  /** The slips in the policies that were meant for an instance's type. */
  slipsAbout({ schema, resource: { type }, provider }: PlannedInstance): readonly Diagnostic[] {
    if (!schema || !provider) return [];
    const slips = this.#slips.get(schema) ?? [
      ...this.forType(type).flatMap((each) =>
        each.target === type ? misspeltAttributes(each, impliedType(schema)) : [],
      ),
      ...this.#misspeltTargetsOf(provider.provider).flatMap(([meant, slip]) => (meant === type ? slip : [])),
    ];
    this.#slips.set(schema, slips);
    return slips;
  }

  #misspeltTargetsOf(provider: Provider): readonly [string, Diagnostic][] {
    const found = this.#misspeltTargets.get(provider) ?? misspeltTargets(this.ofKind('resource'), provider);
    this.#misspeltTargets.set(provider, found);
    return found;
  }
}

function readsOtherObjects(policy: TeamPolicy): boolean {
  return [...ownExpressionsOf(policy), ...sharedLocalsOf(policy).values()].some((expression) =>
    callsOf(expression).some(({ name }) => name === 'core::getresources'),
  );
}
