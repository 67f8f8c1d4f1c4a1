import type { Module, ModuleCall, ModuleReference, Output } from '../../config/index.js';
import type { Diagnostics } from '../../diagnostics/index.js';
import { applySteps } from '../../hcl/index.js';
import {
  hasDynamic,
  MARK,
  objectValue,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  withoutOptional,
  type Value,
} from '../../values/index.js';
import { collect, keyFrom } from '../scope/expansion.js';
import type { Frame } from '../scope/frame.js';
import type { ModuleInstance } from '../scope/module-instance.js';

const unknownOutputObjects = new WeakMap<Module, Value>();

/** The value of `module.NAME` with the steps after it applied. */
export function readModule(frame: Frame, reference: ModuleReference, diagnostics: Diagnostics): Value {
  const { node, calls } = frame.module;
  const child = node.children.get(reference.name);
  const { rest } = reference;
  if (!child?.call) return UNKNOWN;
  const at = rest[0]?.kind === 'index' ? 1 : 0;
  const step = rest[at];
  const name = step?.kind === 'attribute' ? step.name : undefined;
  const output = name === undefined ? undefined : child.module.outputs.get(name);
  if (name !== undefined && !output && child.module.mayHaveLost(name)) return UNKNOWN;
  if (output?.deprecated) frame.deprecation = `Output ${output.name} is deprecated. ${output.deprecated.message}`;

  // Where a module is unknown as a whole, brackets on it are not held against its outputs.
  const isSingle = !child.call.repetition || child.call.repetition.kind === 'enabled';
  if (at === 1 && isSingle && !frame.walk.planning && !frame.walk.dialect.knowsShapesInValidate) return UNKNOWN;

  const expanded = calls.get(reference.name);
  if (!frame.walk.planning || !expanded?.expansion.known) {
    return applySteps(unplannedValue(frame, child.module, child.call), rest, diagnostics);
  }
  // Reading one output directly spares building an object of them all, most of which may not be known yet.
  const instance = output && expanded.instances.get(keyFrom(rest[0]?.kind === 'index' ? rest[0].key : undefined));
  if (output && instance) return applySteps(outputOf(frame, instance, output), rest.slice(at + 1), diagnostics);
  const objects = [...expanded.instances.values()].map((each) => outputsOf(frame, each));
  return applySteps(collect(expanded.expansion, objects), rest, diagnostics);
}

function outputsOf(frame: Frame, instance: ModuleInstance): Value {
  const { outputs } = instance.node.module;
  return objectValue(new Map([...outputs].map(([name, output]) => [name, outputOf(frame, instance, output)])));
}

function outputOf({ walk }: Frame, instance: ModuleInstance, output: Output): Value {
  const deprecated = output.deprecated && walk.dialect.tracksDeprecatedValues;
  return withMarks(instance.outputs.get(output.name) ?? UNKNOWN, deprecated ? MARK.deprecated : MARK.none);
}

/** The names of the outputs, and their types where they declare any. */
function unplannedValue({ walk }: Frame, module: Module, { repetition }: ModuleCall): Value {
  const object = unknownOutputs(module);
  if (!repetition || repetition.kind === 'enabled') {
    return walk.dialect.knowsShapesInValidate ? object : unknownValue(object.type);
  }
  // A real plan has a tuple or an object, which no list or map would stand in for without false alarms.
  if (walk.planning) return UNKNOWN;
  if (hasDynamic(object.type) && [...module.outputs.values()].some(({ constraint }) => constraint)) return UNKNOWN;
  return unknownValue((repetition.kind === 'count' ? types.list : types.map)(object.type));
}

function unknownOutputs(module: Module): Value {
  let object = unknownOutputObjects.get(module);
  if (!object) {
    const entries = [...module.outputs].map(([name, { constraint, deprecated }]): [string, Value] => {
      const value = constraint ? unknownValue(withoutOptional(constraint.type)) : UNKNOWN;
      return [name, withMarks(value, deprecated ? MARK.deprecated : MARK.none)];
    });
    unknownOutputObjects.set(module, (object = objectValue(new Map(entries))));
  }
  return object;
}
