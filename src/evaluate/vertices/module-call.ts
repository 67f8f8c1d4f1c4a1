import type { CallVertex } from '../../graph/index.js';
import { readAttributes } from '../../hcl/index.js';
import type { InstanceKey } from '../../plan/index.js';
import { types, UNKNOWN, unknownValue } from '../../values/index.js';
import { enter, expand } from '../scope/expansion.js';
import type { Frame } from '../scope/frame.js';
import type { ModuleInstance } from '../scope/module-instance.js';
import { checkDependsOn } from './depends-on.js';

/** `validate` lets a module's arguments use `count` and `each` whether or not the call has them. */
const ANY_REPETITION = {
  countIndex: unknownValue(types.number),
  eachKey: unknownValue(types.string),
  eachValue: UNKNOWN,
};

/** Makes the instances of the called module. Its variables then read their arguments in the instance's frame. */
export function visitCall(frame: Frame, { call, node }: CallVertex): void {
  const { walk } = frame;
  checkDependsOn(frame, call.dependsOn);
  const expansion = expand(frame, call.repetition);
  const child = node.children.get(call.name);
  const instances = new Map<InstanceKey, ModuleInstance>();
  for (const member of expansion.members) {
    const caller = walk.planning ? enter(frame, expansion, member) : frame.within(ANY_REPETITION);
    if (child) instances.set(member.key, walk.addInstance(child, caller, member.key));
    else for (const { expression } of readAttributes(call.body, []).values()) caller.evaluate(expression);
  }
  frame.module.calls.set(call.name, { expansion, instances });
}
