import type { ModuleCall } from '../../config/index.js';
import { textOf } from '../../diagnostics/index.js';
import type { CallVertex } from '../../graph/index.js';
import { readAttributes, type Expression } from '../../hcl/index.js';
import type { InstanceKey } from '../../plan/index.js';
import {
  mapValues,
  objectValue,
  resultOf,
  stringValue,
  types,
  UNKNOWN,
  unknownValue,
  type Value,
} from '../../values/index.js';
import type { Expansion, Member } from '../scope/context.js';
import { enter } from '../scope/expansion.js';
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
  const text = (expression: Expression | undefined): Value => stringValue(expression ? textOf(expression.range) : '');
  const written = objectValue(mapValues(readAttributes(body, []), ({ expression }) => text(expression)));
  return resultOf('module', [text(source), text(version?.expression), text(repetition?.expression), written], UNKNOWN);
}
