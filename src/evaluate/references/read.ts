import type { NamedReference, Variable } from '../../config/index.js';
import type { Diagnostics } from '../../diagnostics/index.js';
import { referenceOf } from '../../graph/index.js';
import { applySteps, type Expression, type Traversal } from '../../hcl/index.js';
import { relativePath } from '../../host/index.js';
import {
  isWhollyKnown,
  MARK,
  NOT_NULL,
  refine,
  standingFor,
  stringValue,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  withoutOptional,
  type Marks,
  type Value,
} from '../../values/index.js';
import { typeNameAsValue } from '../messages/references.js';
import type { Frame } from '../scope/frame.js';
import { readModule } from './module-value.js';

const TYPE_NAMES = new Set(['string', 'number', 'bool', 'any']);
const unknownVariables = new WeakMap<Variable, Value>();

export function isTypeName({ walk }: Frame, { root, steps }: Traversal): boolean {
  return walk.dialect.passesOverTypeNames && steps.length === 0 && TYPE_NAMES.has(root);
}

/** The value of a reference that `checkReference` has passed. */
export function readReference(
  frame: Frame,
  traversal: Traversal,
  expression: Expression,
  diagnostics: Diagnostics,
): Value {
  const reference = referenceOf(traversal, frame.walk.dialect);
  if (!reference) {
    if (isTypeName(frame, traversal)) diagnostics.push(typeNameAsValue(traversal));
    return UNKNOWN;
  }
  switch (reference.kind) {
    case 'module':
      return readModule(frame, reference, diagnostics);
    case 'resource': {
      const vertex = frame.walk.graph.find(frame.module.node, 'resource', reference.address);
      const whole = vertex ? frame.stage.readResource(frame, vertex, traversal, expression) : UNKNOWN;
      return applySteps(whole, reference.rest, diagnostics);
    }
    case 'self':
      return applySteps(frame.context.self?.value ?? UNKNOWN, reference.rest, diagnostics);
    default:
      return applySteps(readNamed(frame, reference) ?? UNKNOWN, reference.rest, diagnostics);
  }
}

export function marksOf({ sensitive, ephemeral }: { sensitive: boolean; ephemeral: boolean }): Marks {
  return (sensitive ? MARK.sensitive : MARK.none) | (ephemeral ? MARK.ephemeral : MARK.none);
}

/** All that a declaration tells of a variable's value. */
export function unknownVariable(variable: Variable): Value {
  let value = unknownVariables.get(variable);
  if (!value) {
    value = withMarks(unknownValue(withoutOptional(variable.constraint.type)), marksOf(variable));
    unknownVariables.set(variable, value);
  }
  return value;
}

/** A value that comes from outside, and that we were not given. */
export function unknownInput(name: string, unknown: Value): Value {
  return standingFor(unknown, { kind: 'input', name });
}

function readNamed(frame: Frame, { kind, name }: NamedReference): Value | undefined {
  const { context, module } = frame;
  switch (kind) {
    case 'variable':
      return readVariable(frame, name);
    case 'local':
      return module.locals.get(name);
    case 'count':
      return context.countIndex;
    case 'each':
      return name === 'key' ? context.eachKey : context.eachValue;
    case 'path':
      return readPath(frame, name);
    case 'terraform':
      return readTerraform(frame, name);
  }
}

function readVariable({ walk, stage, module, context }: Frame, name: string): Value | undefined {
  const variable = module.node.module.variables.get(name);
  if (!variable || variable.broken) return undefined;
  if (!stage.knowsVariables && context.validating !== name) return unknownVariable(variable);
  const value = module.variables.get(name) ?? walk.graph.constants.get(module.node)?.get(name);
  if (!module.caller && context.validating !== name && value && !isWhollyKnown(value)) walk.unknownVariables.add(name);
  // A variable with no value at all was given one that is refused.
  return value ?? unknownInput(`refused var.${name} of ${module.node.address}`, unknownVariable(variable));
}

function readPath({ walk, module }: Frame, name: string): Value {
  const { workingDirectory } = walk.inputs;
  if (name === 'cwd') {
    return workingDirectory === undefined
      ? unknownInput('path.cwd', refine(unknownValue(types.string), NOT_NULL))
      : stringValue(workingDirectory);
  }
  const { directory } = (name === 'module' ? module.node : walk.graph.root).module;
  return stringValue(relativePath(walk.startDirectory, directory));
}

function readTerraform({ walk, stage }: Frame, name: string): Value {
  const { workspace } = walk.inputs;
  if (name === 'applying') return withMarks(stage.applying, MARK.ephemeral);
  if (workspace !== undefined) return stringValue(workspace);
  walk.readsUnknownWorkspace = true;
  return unknownInput('terraform.workspace', unknownValue(types.string));
}
