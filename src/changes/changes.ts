import type { ModuleNode } from '../config/index.js';
import type { Range } from '../diagnostics/index.js';
import type { Plan } from '../plan/index.js';
import { tupleValue } from '../values/index.js';
import { callName, describeSteps, idOf, nodeAt, resourceAt, type Steps } from './address.js';
import type { Change } from './comparison.js';
import type { Differences } from './differences.js';
import type { Outcome } from './head-planner.js';
import type { Moves } from './moves.js';
import { has, type PlannedObject } from './objects.js';
import type { StoredObject } from './state.js';

/** The change to an instance that the head has, if there is one. */
export function changeOf(object: PlannedObject, outcome: Outcome, differences: Differences): Change | undefined {
  const { steps, instance, openCounts } = object;
  const { action, sure, paths, stored, trigger } = outcome;
  const { resource } = instance;
  const previousAddress = stored && previousAddressOf(stored);
  const [path = []] = paths;
  const change = {
    address: describeSteps(steps),
    previousAddress,
    because: [...new Set(paths.map(([name]) => String(name)))].sort(),
    range: trigger ?? instance.placeOf(path),
    origins: path.length > 0 ? instance.originsOf(path) : [],
    type: resource.type,
    resource,
  };
  if (stored && differences.relate(tupleValue(stored.openCounts), tupleValue(openCounts)) !== 'same') {
    return {
      ...change,
      action: 'unknown',
      atWorst: 'destroy',
      range: resource.repetition?.expression.range ?? change.range,
    };
  }
  if (action === 'none') return previousAddress === undefined ? undefined : { ...change, action: 'move' };
  // A number of instances that is not known may be zero.
  return sure && instance.certain ? { ...change, action } : { ...change, action: 'unknown', atWorst: action };
}

/** The change to an object for which the head has no instance. */
export function removalOf(stored: StoredObject, base: Plan, head: Plan, moves: Moves): Change {
  const { current, instance } = stored;
  const resource = resourceAt(head.root.node, current);
  const action = !resource && moves.forgets(current) ? 'forget' : 'destroy';
  const isSure = has(head, current) === false && (instance.certain || action === 'forget');
  return {
    address: describeSteps(current),
    ...(isSure ? { action } : { action: 'unknown', atWorst: action }),
    previousAddress: previousAddressOf(stored),
    because: [],
    range: placeOfLoss(current, base.root.node, head) ?? instance.resource.header,
    origins: [],
    type: instance.resource.type,
    resource,
  };
}

function previousAddressOf({ steps, current }: StoredObject): string | undefined {
  return idOf(steps) === idOf(current) ? undefined : describeSteps(steps);
}

/** The outermost block that the head lacks, or the `count` or `for_each` that no longer gives the instance. */
function placeOfLoss(steps: Steps, base: ModuleNode, head: Plan): Range | undefined {
  const at = steps.findIndex((_, index) => has(head, steps.slice(0, index + 1)) !== true);
  const step = steps[at];
  if (!step) return undefined;
  const call = callName(step);
  const [kept, deleted] = [head.root.node, base].map((root) => {
    const module = nodeAt(root, steps.slice(0, at))?.module;
    return call === undefined ? module?.resources.get(step.name) : module?.calls.get(call);
  });
  return kept ? (kept.repetition?.expression.range ?? kept.header) : deleted?.header;
}
