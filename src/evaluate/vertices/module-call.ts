import type { ModuleCall } from '../../config/index.js';
import type { CallVertex } from '../../graph/index.js';
import { readAttributes } from '../../hcl/index.js';
import type { InstanceKey } from '../../plan/index.js';
import { mapValues, objectValue, resultOf, types, UNKNOWN, unknownValue, type Value } from '../../values/index.js';
import type { Expansion, Member } from '../scope/context.js';
import { enter } from '../scope/expansion.js';
import { asWritten } from '../scope/failure.js';
import type { Frame } from '../scope/frame.js';
import { ModuleInstance } from '../scope/module-instance.js';
import { checkDependsOn } from './depends-on.js';

/** `validate` lets a module's arguments use `count` and `each` whether or not the call has them. */
const ANY_REPETITION = {
  countIndex: unknownValue(types.number),
  eachKey: unknownValue(types.string),
  eachValue: UNKNOWN,
};

export function validateCall(frame: Frame, vertex: CallVertex): void {
  visitCall(frame, vertex, () => frame.within(ANY_REPETITION));
}

export function planCall(frame: Frame, vertex: CallVertex): void {
  visitCall(frame, vertex, (expansion, member) => enter(frame, expansion, member));
}

/** Makes the instances of the called module. Its variables then read their arguments where `callerOf` says. */
function visitCall(
  frame: Frame,
  { call, node }: CallVertex,
  callerOf: (expansion: Expansion, member: Member) => Frame,
): void {
  const { walk, module } = frame;
  checkDependsOn(frame, call.dependsOn);
  const expansion = frame.stage.expand(frame, call.repetition, 'on-plan');
  const child = node.children.get(call.name);
  const instances = new Map<InstanceKey, ModuleInstance>();
  for (const member of expansion.members) {
    const caller = callerOf(expansion, member);
    if (child) instances.set(member.key, new ModuleInstance(child, { module, context: caller.context }, member.key));
    else for (const { expression } of readAttributes(call.body, []).values()) caller.evaluate(expression);
  }
  const source = child ? expansion.source : unloadedModule(call);
  frame.visit.keep(() => {
    module.calls.set(call.name, { expansion: { ...expansion, source }, instances });
    for (const instance of instances.values()) walk.addInstance(instance);
  });
}

/** It stands for its call as written. The graph does not wait for the arguments, so their values may not be known yet. */
function unloadedModule({ source, version, repetition, body }: ModuleCall): Value {
  const given = objectValue(mapValues(readAttributes(body, []), ({ expression }) => asWritten(expression)));
  return resultOf('module', [...[source, version?.expression, repetition?.expression].map(asWritten), given], UNKNOWN);
}
