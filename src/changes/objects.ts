import type { Instances, Plan, PlannedInstance, PlannedModule } from '../plan/index.js';
import { keysOfUnknown, UNKNOWN, type Value } from '../values/index.js';
import { callName, stepsOf, type Steps } from './address.js';

/** An instance of a managed resource in a finished plan. */
export interface PlannedObject {
  readonly steps: Steps;
  readonly instance: PlannedInstance;
  /** The value of each `count` or `for_each` on the way that does not tell its instances. None if it surely exists. */
  readonly openCounts: readonly Value[];
}

export function objectsOf({ root }: Plan): PlannedObject[] {
  const within = (module: PlannedModule, outer: readonly Value[]): PlannedObject[] => {
    const each = <Member>(blocks: ReadonlyMap<string, Instances<Member>>): [Member, readonly Value[]][] =>
      [...blocks.values()].flatMap(({ known, byKey, source = UNKNOWN }) =>
        Array.from(byKey.values(), (member): [Member, readonly Value[]] => [
          member,
          known ? outer : [...outer, keysOfUnknown(source)],
        ]),
      );
    return [
      ...each(module.resources)
        .filter(([{ address }]) => address.mode === 'managed')
        .map(([instance, openCounts]) => ({ steps: stepsOf(instance, root.node), instance, openCounts })),
      ...each(module.calls).flatMap(([inner, openCounts]) => within(inner, openCounts)),
    ];
  };
  return within(root, []);
}

/**
 * Whether a plan has an instance of a resource or module, or else its block. Undefined when an unknown `count`, a module
 * that could not be loaded or a syntax error leaves that open.
 */
export function has(plan: Plan, steps: Steps, as: 'instance' | 'block' = 'instance'): boolean | undefined {
  let module: PlannedModule | undefined = plan.root;
  for (const step of steps) {
    if (!module) return false;
    const call = callName(step);
    const instances: Instances<unknown> | undefined =
      call === undefined ? module.resources.get(step.name) : module.calls.get(call);
    if (!instances) return module.node.module.mayHaveLost(step.name.replace(/.*\./, '')) ? undefined : false;
    if (as === 'block' && step === steps.at(-1)) return true;
    if (!instances.known) return undefined;
    if (!instances.byKey.has(step.key)) return false;
    module = module.calls.get(call ?? '')?.byKey.get(step.key);
  }
  return true;
}
