import type { Range } from '../diagnostics/index.js';
import { describeModule, type Plan } from '../plan/index.js';
import { UNKNOWN, type Value } from '../values/index.js';
import type { Change } from './comparison.js';
import type { Differences } from './differences.js';

interface UnloadedCall {
  readonly header: Range;
  /** Its source, its version and the values of its arguments. */
  readonly source: Value;
}

/** Nothing is known of the objects in a module that could not be loaded, so any change to its call may do anything. */
export function changesInUnloadedModules(base: Plan | undefined, head: Plan, differences: Differences): Change[] {
  const [before, after] = [unloadedCalls(base), unloadedCalls(head)];
  return [...new Map([...before, ...after])].flatMap(([address, { header }]): Change[] => {
    const [was, is] = [before.get(address), after.get(address)];
    if (was && is && differences.relate(was.source, is.source) === 'same') return [];
    const atWorst = was ? 'destroy' : 'create';
    return [
      {
        address,
        action: 'unknown',
        atWorst,
        because: [],
        range: header,
        origins: [],
        type: 'module',
        resource: undefined,
      },
    ];
  });
}

function unloadedCalls(plan: Plan | undefined): Map<string, UnloadedCall> {
  const calls = new Map<string, UnloadedCall>();
  for (const { address, node, calls: planned } of plan?.modules ?? []) {
    for (const [name, { header }] of node.module.calls) {
      const { known = false, source = UNKNOWN } = planned.get(name) ?? {};
      if (!known && !node.children.has(name)) {
        calls.set(describeModule([...address, { name, key: undefined }]), { header, source });
      }
    }
  }
  return calls;
}
