import type { Output } from '../../config/index.js';
import { referencesOf, type LocalVertex, type OutputVertex } from '../../graph/index.js';
import { conform, type Expression } from '../../hcl/index.js';
import {
  deepMarks,
  keepingUntilApply,
  MARK,
  UNKNOWN,
  withMarks,
  withoutMarksDeep,
  type Value,
} from '../../values/index.js';
import { selfReferencingLocal } from '../messages/references.js';
import * as messages from '../messages/values.js';
import { partOf } from '../provenance/expression-parts.js';
import { marksOf } from '../references/read.js';
import { withoutDeprecatedParts, withoutDeprecation } from '../scope/deprecation.js';
import { failedValue } from '../scope/failure.js';
import type { Frame } from '../scope/frame.js';
import { checkCondition } from './conditions.js';
import { checkDependsOn } from './depends-on.js';

export function visitLocal(frame: Frame, vertex: LocalVertex): void {
  const { name, expression } = vertex.local;
  for (const reference of referencesOf(vertex, frame.walk.dialect)) {
    if (reference.kind === 'local' && reference.name === name) {
      frame.report(selfReferencingLocal(name, reference.range));
    }
  }
  const value = withoutDeprecation(frame, frame.evaluate(expression), expression);
  const kept = frame.errors === 0 ? value : failedValue(frame, expression);
  frame.visit.keep(() => frame.module.locals.set(name, kept));
}

export function visitOutput(frame: Frame, { output }: OutputVertex): void {
  checkDependsOn(frame, output.dependsOn);
  const isOfRoot = !frame.module.caller && !frame.walk.inputs.isModule;
  if (output.ephemeral && isOfRoot && !frame.walk.inputs.takesEphemeralOutputs) {
    frame.report(messages.ephemeralRootOutput(output, frame.walk.dialect));
  }
  const held = output.preconditions.map((rule) => checkCondition(frame, rule, 'output precondition'));
  if (!output.value) return;
  // A precondition guards the value, which may well fail to evaluate where it does not hold.
  const isGuarded = frame.stage.stopsAtPreconditions && held.includes(false);
  const planned = frame.walk.inputs.harness?.keptOutput(frame.module.path, output.name);
  const value = isGuarded ? UNKNOWN : (planned ?? readOutput(frame, output, output.value));
  const marks = deepMarks(value);
  if (marks & MARK.sensitive && !output.sensitive && isOfRoot) frame.report(messages.sensitiveOutput(output));
  if (marks & MARK.ephemeral && !output.ephemeral) {
    frame.report(messages.ephemeralOutput(output, output.value.range, frame.walk.dialect));
  }
  const kept = isGuarded || frame.errors > 0 ? failedValue(frame, output.value) : withMarks(value, marksOf(output));
  frame.visit.keep(() => frame.module.outputs.set(output.name, kept));
}

function readOutput(frame: Frame, output: Output, expression: Expression): Value {
  const given = frame.evaluate(expression);
  // An output that is deprecated itself may pass on what is deprecated.
  const value = output.deprecated
    ? withoutMarksDeep(given, MARK.deprecated)
    : warnOfDeprecation(frame, given, expression);
  const converted = output.constraint ? conform(value, output.constraint) : value;
  if (converted.kind !== 'failure') return keepingUntilApply(value, converted);
  frame.report(messages.wrongOutputType(output, converted, expression.range), expression);
  return UNKNOWN;
}

function warnOfDeprecation(frame: Frame, value: Value, expression: Expression): Value {
  const isOfModule = frame.module.caller !== undefined || frame.walk.inputs.isModule;
  return isOfModule && frame.walk.dialect.passesDeprecatedParts
    ? withoutDeprecation(frame, value, expression)
    : withoutDeprecatedParts(frame, value, (path) => partOf(expression, path).range);
}
