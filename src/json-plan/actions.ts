import type { Comparison } from '../comparison/index.js';
import { groupBy } from '../diagnostics/index.js';
import {
  describeAddress,
  hasAddress,
  previousAddressOf,
  resourceAt,
  type InstanceChange,
  type Plan,
} from '../plan/index.js';
import { holdsPending, sortedByKey } from '../values/index.js';

/** One entry of `resource_changes`, before its values are written. */
export interface ListedChange extends InstanceChange {
  readonly actions: readonly string[];
}

/**
 * Every instance of a deployment, once, with the actions that the format has for it. The comparison has the last word on
 * what happens, since it also weighs the values that were only guessed. Its plan adds the instances that stay as they are.
 */
export function listedChanges({ plan, changes }: Comparison): ListedChange[] {
  const keyOf = ({ address }: InstanceChange): string => describeAddress(address);
  const planned = new Map(plan.changes.map((change) => [keyOf(change), change]));
  const listed = new Map<string, InstanceChange>();
  for (const [key, change] of planned) if (change.instance) listed.set(key, staying(change));
  for (const [key, alike] of groupBy(changes, keyOf)) {
    const [change, own] = [joined(alike), planned.get(key)];
    // It changes only with other values than the deployment's, and those are the ones that its policies should see.
    const { before, after, instance, stored } = own?.action === 'none' ? own : change;
    if (change.type !== 'module') listed.set(key, { ...change, before, after, instance, stored });
  }
  return sortedByKey(listed).map(([, change]) => ({ ...change, actions: actionsOf(change) }));
}

function staying(change: InstanceChange): InstanceChange {
  const { action, before, after } = change;
  if (action === 'none' || action === 'read') return change;
  return { ...change, action: 'none', sure: true, before: before ?? after, after: before ?? after };
}

/** Under `destroy = false`, a replacement is two changes: the old object is forgotten, and a new one is created. */
function joined(changes: readonly InstanceChange[]): InstanceChange {
  return changes.reduce((first, second) => {
    const [old, fresh] = first.action === 'forget' ? [first, second] : [second, first];
    return { ...fresh, action: old.action, sure: old.sure && fresh.sure, stored: old.stored, before: old.before };
  });
}

function actionsOf({ action, instance, after }: InstanceChange): string[] {
  // What is imported is taken to be as the code says, as all that exists is.
  if (action === 'none' || action === 'move' || action === 'import') return ['no-op'];
  if (action === 'create' || action === 'update' || action === 'read') return [action];
  const removal = action === 'forget' ? 'forget' : 'delete';
  // A block that may lose instances may gain others, whose values a policy must still get to see.
  if (!after) return [removal];
  return instance?.createsBeforeDestroy ? ['create', removal] : [removal, 'create'];
}

/** Terraform's word for why an object goes, is replaced, or is read only on apply. */
export function reasonOf(change: InstanceChange, plan: Plan): string | undefined {
  const { action, instance, trigger, causes } = change;
  if (action === 'read') {
    const isUnknown = instance !== undefined && holdsPending(instance.config);
    return isUnknown ? 'read_because_config_unknown' : 'read_because_dependency_pending';
  }
  if (action !== 'replace' && action !== 'destroy' && action !== 'forget') return undefined;
  if (!instance) return reasonOfRemoval(change, plan);
  if (trigger) return 'replace_by_triggers';
  return causes.length > 0 ? 'replace_because_cannot_update' : undefined;
}

function reasonOfRemoval(change: InstanceChange, { root }: Plan): string | undefined {
  const { address } = change;
  const resource = resourceAt(root.node, address);
  if (!resource) {
    return previousAddressOf(change) ? 'delete_because_no_move_target' : 'delete_because_no_resource_config';
  }
  if (hasAddress(root, address.slice(0, -1)) === false) return 'delete_because_no_module';
  const { key, isUncounted } = address.at(-1) ?? {};
  const kind = resource.repetition?.kind;
  if (kind === 'count' && typeof key === 'number') return 'delete_because_count_index';
  if (kind === 'for_each' && typeof key === 'string') return 'delete_because_each_key';
  if (kind === 'enabled' && key === undefined) return 'delete_because_enabled_false';
  return isUncounted || (kind === undefined && key === undefined) ? undefined : 'delete_because_wrong_repetition';
}
