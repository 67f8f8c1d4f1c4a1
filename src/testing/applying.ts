import { stateAfter } from '../changes/index.js';
import { resourceAt, type KnownState, type Plan } from '../plan/index.js';
import { isMapping } from '../values/index.js';
import { canMake } from './providers/real.js';
import * as reasons from './reasons.js';
import type { RunHarness } from './run-harness.js';

/** Why a plan is not carried out. */
export interface Obstacle {
  readonly reason: string;
  /** The real apply would run a program or write a file here, which any later run might notice. */
  readonly changesMachine: boolean;
}

const OF_THIS_MACHINE = /^(?:local|archive|external)_/;

/** What an apply would really have to do, and we never do. */
export function obstaclesTo(plan: Plan, harness: RunHarness): Obstacle[] {
  const removals = plan.modules.flatMap(({ node }) => node.module.removals);
  const hasRemovedProvisioner = removals.some(({ provisioners }) => provisioners.length > 0);
  return plan.changes.flatMap(({ action, address, type, instance }): Obstacle[] => {
    if (action === 'none' || action === 'move' || action === 'forget' || action === 'read') return [];
    const block = resourceAt(plan.root.node, address);
    const provisions =
      block?.provisioners.some(({ when }) => when === action || action === 'replace') ?? hasRemovedProvisioner;
    if (provisions || block?.actionTriggers.length) {
      return [{ reason: reasons.provisions(address), changesMachine: true }];
    }
    // The state holds only what a mock or we have made, so nothing real is destroyed.
    if (!instance?.provider || harness.isMocked(address) || canMake(instance.provider.provider, type)) return [];
    return [
      { reason: reasons.wouldApply(address, harness.adviceFor(instance)), changesMachine: OF_THIS_MACHINE.test(type) },
    ];
  });
}

/** The state after an apply. What the walk did not reach, for a target or after an expected failure, stays as it was. */
export function stateOfTest(plan: Plan, before: KnownState): KnownState {
  const after = stateAfter(plan);
  const untouched = plan.changes.flatMap(({ stored, instance, sure, address }) =>
    stored && (instance ? !isMapping(instance.config) : !sure) ? [{ ...stored, address }] : [],
  );
  const unreached = [...before.outputs].filter(([name]) => !plan.root.outputs.has(name));
  return {
    serial: after.serial,
    objects: [...after.objects.filter((object) => isMapping(object.arguments)), ...untouched],
    outputs: new Map([...unreached, ...after.outputs]),
    gaps: [],
  };
}
