import { inputValue, type Dialect, type Rule, type Variable } from '../../config/index.js';
import type { Diagnostics, Range } from '../../diagnostics/index.js';
import { referencesIn, type ValidationVertex, type VariableVertex } from '../../graph/index.js';
import { conform, type Expression } from '../../hcl/index.js';
import {
  convert,
  deepMarks,
  holdsPrivate,
  isContainer,
  isWhollyKnown,
  MARK,
  types,
  withMarks,
  type Value,
} from '../../values/index.js';
import { badRuleResult, ruleFailed, secretMessage } from '../messages/conditions.js';
import * as messages from '../messages/variables.js';
import { writtenValueOf } from '../provenance/origins.js';
import { noteSecretsIn } from '../provenance/secrets.js';
import { marksOf } from '../references/read.js';
import { placeKey } from '../result.js';
import { withoutDeprecation } from '../scope/deprecation.js';
import type { Frame } from '../scope/frame.js';
import { keepingUntilApply } from '../scope/until-apply.js';
import { asMessage } from './conditions.js';

/** A value that someone gave for a variable, and where. */
interface Given {
  readonly value: Value;
  /** The frame that evaluated it, in which a problem with it is explained. */
  readonly frame: Frame;
  readonly expression: Expression | undefined;
}

/** Works out a variable's value. One that is left unset is unknown. */
export function visitVariable(frame: Frame, vertex: VariableVertex): void {
  const { walk, stage, module } = frame;
  const { variable } = vertex;
  const isRoot = !module.caller;
  if (isRoot && !variable.const && !(stage.knowsVariables && walk.inputs.variableSet)) return;
  const given = isRoot ? readInput(frame, variable) : readArgument(frame, vertex);
  if (given && variable.sensitive) noteSecretsIn(walk, withMarks(given.value, MARK.sensitive));
  if (!given && variable.default) {
    stage.checkDroppedAttributes(frame, variable, variable.default.expression);
  }
  // A variable file that could not be read may have replaced the default.
  if (isRoot && !given && walk.inputs.variableSet?.isComplete === false) return;
  const value = given ? accept(frame, variable, given) : variable.default?.value;
  if (value) frame.visit.keep(() => module.variables.set(variable.name, withMarks(value, marksOf(variable))));
  else if (isRoot && !given && stage.knowsVariables && walk.inputs.requireVars)
    frame.report(messages.noValue(variable));
}

function readInput(frame: Frame, variable: Variable): Given | undefined {
  const raw = frame.walk.inputs.variableSet?.values.get(variable.name);
  if (!raw) return undefined;
  const problems: Diagnostics = [];
  const value = inputValue(variable, raw, problems);
  for (const problem of problems) frame.report(raw.origin === 'file' ? problem : messages.inFlag(problem, variable));
  return { value, frame, expression: raw.origin === 'file' ? raw.attribute.expression : undefined };
}

function readArgument(frame: Frame, { variable, argument }: VariableVertex): Given | undefined {
  const { walk, stage, module } = frame;
  if (!module.caller || !argument) return undefined;
  const caller = frame.elsewhere(module.caller);
  const { expression } = argument;
  const value = withoutDeprecation(caller, caller.evaluate(expression), expression);
  if (!variable.ephemeral && passesEphemeral(value, variable, walk.dialect)) {
    caller.report(messages.ephemeralArgument(variable, expression.range, walk.dialect));
  }
  if (variable.const && !stage.knowsVariables && !isWhollyKnown(value) && !readsOnlyConstants(caller, expression)) {
    caller.report(messages.constNotKnown(variable, expression.range));
  }
  return { value, frame: caller, expression };
}

function passesEphemeral(value: Value, { constraint }: Variable, dialect: Dialect): boolean {
  if (!(deepMarks(value) & MARK.ephemeral)) return false;
  const converted = dialect.convertsBeforeEphemeralCheck ? conform(value, constraint) : value;
  return converted.kind === 'failure' || (deepMarks(converted) & MARK.ephemeral) !== 0;
}

/** `validate` keeps even the values of `const` variables to itself, so this goes by what an argument refers to. */
function readsOnlyConstants({ walk, module: { node } }: Frame, expression: Expression): boolean {
  const expressions = new Set([expression]);
  let readsConstant = false;
  for (const each of expressions) {
    for (const reference of referencesIn([each], walk.dialect)) {
      const local = reference.kind === 'local' ? node.module.locals.get(reference.name) : undefined;
      if (local) expressions.add(local.expression);
      else if (reference.kind === 'terraform') readsConstant = true;
      else if (reference.kind === 'variable' && node.module.variables.get(reference.name)?.const) readsConstant = true;
      else if (reference.kind !== 'path') return false;
    }
  }
  return readsConstant;
}

/** Converts a given value to the declared type, and applies `nullable`. Undefined when it is refused. */
function accept(own: Frame, variable: Variable, { value, frame, expression }: Given): Value | undefined {
  const { dialect } = own.walk;
  const subject = expression?.range ?? variable.header;
  const warnsOfDeprecation = own.stage.knowsVariables || dialect.tracksDeprecatedValues;
  if (variable.deprecated !== undefined && value.kind !== 'null' && warnsOfDeprecation) {
    frame.report(messages.deprecatedVariable(variable, subject));
  }
  const converted = conform(value, variable.constraint);
  if (converted.kind === 'failure') {
    const atDeclaration = variable.sensitive || (frame !== own && !dialect.blamesArgumentForItsType);
    // The reason names types, and the keys on the way to the part that is wrong.
    const mayQuotePrivate = holdsPrivate(value) && isContainer(value);
    frame.report({ ...messages.wrongType(variable, converted, subject, atDeclaration), mayQuotePrivate }, expression);
    return undefined;
  }
  if (expression) own.stage.checkDroppedAttributes(frame, variable, expression, value);
  if (converted.kind !== 'null' || variable.nullable) return keepingUntilApply(value, converted);
  if (!variable.default) frame.report(messages.nullNotAllowed(variable, subject), expression);
  return variable.default?.value;
}

/** Runs a variable's rules. A value that breaks one goes no further, so that one mistake makes one message. */
export function visitValidation(outer: Frame, { variable }: ValidationVertex): void {
  const frame = outer.within({ validating: variable.name });
  const subject = writtenValueOf(frame, variable)?.given?.range ?? variable.header;
  for (const rule of variable.rules) checkRule(frame, variable, rule, subject);
  if (frame.errors > 0) frame.visit.keep(() => frame.module.variables.delete(variable.name));
}

function checkRule(frame: Frame, variable: Variable, rule: Rule, subject: Range): void {
  const errors = frame.errors;
  const result = frame.evaluate(rule.condition);
  const givenMessage = frame.evaluate(rule.message);
  if (frame.errors > errors || result.kind === 'unknown') return;
  const passed = convert(result, types.bool);
  if (passed.kind !== 'bool') {
    frame.report(badRuleResult(result, rule.condition.range), rule.condition);
    return;
  }
  // `validate` lets a rule wait until its message is known too.
  if (passed.value || (givenMessage.kind === 'unknown' && !frame.stage.knowsVariables)) return;
  const message = asMessage(frame, rule, givenMessage);
  const refused = MARK.ephemeral | (frame.walk.dialect.refusesSensitiveRuleMessages ? MARK.sensitive : MARK.none);
  if (message.marks & refused) frame.report(secretMessage(message, rule.message.range, true));
  frame.report({ ...ruleFailed(variable, rule, message, subject), identity: placeKey(rule.header) }, rule.condition);
}
