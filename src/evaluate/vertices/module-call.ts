import type { ModuleCall } from '../../config/index.js';
import type { ArgumentsVertex, CallVertex } from '../../graph/index.js';
import { readAttributes } from '../../hcl/index.js';
import type { InstanceKey } from '../../plan/index.js';
import {
  mapValues,
  objectValue,
  resultOfForm,
  tupleValue,
  types,
  UNKNOWN,
  unknownValue,
  type Value,
} from '../../values/index.js';
import type { Expansion, Member } from '../scope/context.js';
import { collect, enter } from '../scope/expansion.js';
import { asWritten, failedValue } from '../scope/failure.js';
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
  const callers = expansion.members.map((member) => {
    const caller = { module, context: callerOf(expansion, member).context };
    if (child) instances.set(member.key, new ModuleInstance(child, caller, expansion, member.key));
    return caller;
  });
  frame.visit.keep(() => {
    module.calls.set(call.name, { expansion, instances, callers, whole: child ? undefined : unloadedOutputs(call) });
    for (const instance of instances.values()) walk.addInstance(instance);
  });
}

/** Checks the arguments of a module that could not be loaded, and keeps them for a comparison. */
export function visitArguments(frame: Frame, { call }: ArgumentsVertex): void {
  const expanded = frame.module.calls.get(call.name);
  if (!expanded) return;
  const attributes = readAttributes(call.body, []);
  const ofInstances = expanded.callers.map((site) => {
    const caller = frame.elsewhere(site);
    return mapValues(attributes, ({ expression }) => failedValue(caller, expression, caller.evaluate(expression)));
  });
  if (frame.walk.state === 'unknown') return;
  const { source, version, repetition } = call;
  const all = collect(
    expanded.expansion,
    ofInstances.map((each) => objectValue(each)),
  );
  const named = repetition ? failedValue(frame, repetition.expression, all) : all;
  frame.visit.keep(() => (expanded.given = tupleValue([asWritten(source), asWritten(version?.expression), named])));
}

/** What a module that could not be loaded gives. Its readers do not wait for the arguments, so it stands for their text. */
function unloadedOutputs({ source, version, repetition, body }: ModuleCall): Value {
  const given = objectValue(mapValues(readAttributes(body, []), ({ expression }) => asWritten(expression)));
  return resultOfForm(
    'module',
    [...[source, version?.expression, repetition?.expression].map(asWritten), given],
    UNKNOWN,
  );
}
