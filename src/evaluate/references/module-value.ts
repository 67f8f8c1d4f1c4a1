import type { Module, ModuleCall, ModuleReference, Output } from '../../config/index.js';
import type { Diagnostics } from '../../diagnostics/index.js';
import { applySteps } from '../../hcl/index.js';
import {
  hasDynamic,
  objectValue,
  standingFor,
  types,
  UNKNOWN,
  unknownValue,
  withDeprecation,
  withoutOptional,
  type Value,
} from '../../values/index.js';
import { collect, keyFrom } from '../scope/expansion.js';
import type { Frame, ModuleReading } from '../scope/frame.js';
import type { ModuleInstance } from '../scope/module-instance.js';

const unknownOutputObjects = new WeakMap<Module, Value>();

/** The value of `module.NAME` with the steps after it applied. */
export function readModule(frame: Frame, { name, rest: steps }: ModuleReference, diagnostics: Diagnostics): Value {
  const child = frame.module.node.children.get(name);
  if (!child?.call) return applySteps(frame.module.calls.get(name)?.whole ?? UNKNOWN, steps, diagnostics);
  const { call, module } = child;
  const step = steps[steps[0]?.kind === 'index' ? 1 : 0];
  const output = step?.kind === 'attribute' ? module.outputs.get(step.name) : undefined;
  if (step?.kind === 'attribute' && !output && module.mayHaveLost(step.name)) return UNKNOWN;
  return frame.stage.readModule(frame, { call, module, steps, output }, diagnostics);
}

/** Gives the names of the outputs, and their types where they declare any. */
export function readUnplannedModule(
  { walk }: Frame,
  { call, module, steps }: ModuleReading,
  diagnostics: Diagnostics,
): Value {
  const object = unknownOutputs(module);
  if (isSingle(call)) {
    if (walk.dialect.knowsShapesInValidate) return applySteps(object, steps, diagnostics);
    // Where a module is unknown as a whole, brackets on it are not held against its outputs.
    return steps[0]?.kind === 'index' ? UNKNOWN : applySteps(unknownValue(object.type), steps, diagnostics);
  }
  if (hasDynamic(object.type) && [...module.outputs.values()].some(({ constraint }) => constraint)) return UNKNOWN;
  const collection = call.repetition?.kind === 'count' ? types.list : types.map;
  return applySteps(unknownValue(collection(object.type)), steps, diagnostics);
}

export function readPlannedModule(frame: Frame, reading: ModuleReading, diagnostics: Diagnostics): Value {
  const { call, steps, output } = reading;
  const expanded = frame.module.calls.get(call.name);
  if (!expanded?.expansion.known) return readUncountedModule(frame, reading, diagnostics);
  // Reading one output directly spares building an object of them all, most of which may not be known yet.
  const key = steps[0]?.kind === 'index' ? steps[0].key : undefined;
  const instance = output && expanded.instances.get(keyFrom(key));
  if (output && instance) return applySteps(outputOf(frame, instance, output), steps.slice(key ? 2 : 1), diagnostics);
  if (expanded.whole) return applySteps(expanded.whole, steps, diagnostics);
  const instances = [...expanded.instances.values()];
  const whole = collect(
    expanded.expansion,
    instances.map((each) => outputsOf(frame, each)),
  );
  // Not every reader has waited for all the outputs.
  if (instances.every(({ outputs }) => outputs.size === reading.module.outputs.size)) expanded.whole = whole;
  return applySteps(whole, steps, diagnostics);
}

function readUncountedModule(frame: Frame, reading: ModuleReading, diagnostics: Diagnostics): Value {
  const { call, steps, output } = reading;
  const expanded = frame.module.calls.get(call.name);
  const outputs = [...(expanded?.instances.values() ?? [])].map((each) =>
    output ? objectValue(new Map([[output.name, outputOf(frame, each, output)]])) : outputsOf(frame, each),
  );
  // A real plan has a tuple or an object, which no list or map would stand in for without false alarms.
  const untyped = applySteps(expanded ? collect(expanded.expansion, outputs) : UNKNOWN, steps, diagnostics);
  if (!isSingle(call)) return untyped;
  const typed = readUnplannedModule(frame, reading, diagnostics);
  return untyped.kind === 'unknown' && untyped.standsFor ? standingFor(typed, untyped.standsFor) : typed;
}

function isSingle({ repetition }: ModuleCall): boolean {
  return !repetition || repetition.kind === 'enabled';
}

function outputsOf(frame: Frame, instance: ModuleInstance): Value {
  const { outputs } = instance.node.module;
  return objectValue(new Map([...outputs].map(([name, output]) => [name, outputOf(frame, instance, output)])));
}

function outputOf({ walk }: Frame, instance: ModuleInstance, output: Output): Value {
  const value = instance.outputs.get(output.name) ?? UNKNOWN;
  return walk.dialect.tracksDeprecatedValues ? deprecatedAs(output, value) : value;
}

function deprecatedAs({ name, deprecated }: Output, value: Value): Value {
  return deprecated ? withDeprecation(value, `Output ${name} is deprecated. ${deprecated.message}`.trim()) : value;
}

function unknownOutputs(module: Module): Value {
  let object = unknownOutputObjects.get(module);
  if (!object) {
    const entries = [...module.outputs].map(([name, output]): [string, Value] => [
      name,
      deprecatedAs(output, output.constraint ? unknownValue(withoutOptional(output.constraint.type)) : UNKNOWN),
    ]);
    unknownOutputObjects.set(module, (object = objectValue(new Map(entries))));
  }
  return object;
}
