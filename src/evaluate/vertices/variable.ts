import { inputValue, type Dialect, type Variable, type VariableSet } from '../../config/index.js';
import type { Diagnostics } from '../../diagnostics/index.js';
import { referencesIn, type VariableVertex } from '../../graph/index.js';
import { conform, orElse, withDefaultsInTerm, type Expression } from '../../hcl/index.js';
import {
  deepMarks,
  holdsPrivate,
  isContainer,
  isWhollyKnown,
  keepingUntilApply,
  MARK,
  resultOfForm,
  stringValue,
  termOf,
  withMarks,
  type Value,
} from '../../values/index.js';
import * as messages from '../messages/variables.js';
import { noteSecretsIn } from '../provenance/secrets.js';
import { marksOf, unknownInput, unknownVariable } from '../references/read.js';
import type { WalkDiagnostic } from '../result.js';
import { withoutDeprecation } from '../scope/deprecation.js';
import { failedValue } from '../scope/failure.js';
import type { Frame } from '../scope/frame.js';

/** A value that someone gave for a variable, and where. */
interface Given {
  readonly value: Value;
  /** The frame that evaluated it, in which a problem with it is explained. */
  readonly frame: Frame;
  readonly expression: Expression | undefined;
}

/** Works out a variable's value. One that is left unset is unknown. */
export function visitVariable(frame: Frame, vertex: VariableVertex): void {
  const { variable } = vertex;
  const value = frame.module.caller
    ? valueOf(frame, variable, readArgument(frame, vertex))
    : rootValueOf(frame, variable);
  if (value) frame.visit.keep(() => frame.module.variables.set(variable.name, withMarks(value, marksOf(variable))));
}

function rootValueOf(frame: Frame, variable: Variable): Value | undefined {
  const { knowsVariables } = frame.stage;
  const { variableSet, openVariables, requireVars } = frame.walk.inputs;
  const input = asDecrypted(unknownInput(`var.${variable.name}`, unknownVariable(variable)), variableSet);
  const unknown = withDefaultsInTerm(input, variable.constraint.defaults);
  if (!variable.const && (!(knowsVariables && variableSet) || openVariables?.has(variable.name))) return unknown;
  const given = readInput(frame, variable);
  const value = valueOf(frame, variable, given);
  if (given) return value;
  // A variable file that could not be read may have replaced the default.
  if (variableSet?.isComplete === false) return unknown;
  if (!value && knowsVariables && requireVars) frame.report(messages.noValue(variable));
  return value ?? unknown;
}

/** An encrypted file may set any variable, so an edit to the file has to make another unknown of each. */
function asDecrypted(input: Value, variableSet: VariableSet | undefined): Value {
  const digests = variableSet?.unreadDigests?.map((digest) => stringValue(digest)) ?? [];
  if (digests.length === 0 || input.kind !== 'unknown') return input;
  return resultOfForm('decrypted', [input, ...digests], { ...input, standsFor: undefined });
}

/** Undefined when the given value is refused, or there is neither one nor a default. */
function valueOf(frame: Frame, variable: Variable, given: Given | undefined): Value | undefined {
  if (given && variable.sensitive) noteSecretsIn(frame.walk, withMarks(given.value, MARK.sensitive));
  if (given) return accept(frame, variable, given);
  if (variable.default) frame.stage.checkDroppedAttributes(frame, variable, variable.default.expression);
  return variable.default?.value;
}

/** Says that a problem lies in the value that the deployment gives, and in nothing else. */
export function refusing({ walk, module }: Frame, { name }: Variable, problem: WalkDiagnostic): WalkDiagnostic {
  return !module.caller && walk.inputs.variableSet?.values.has(name) ? { ...problem, refusedInput: name } : problem;
}

function readInput(frame: Frame, variable: Variable): Given | undefined {
  const raw = frame.walk.inputs.variableSet?.values.get(variable.name);
  if (!raw) return undefined;
  const problems: Diagnostics = [];
  const value = inputValue(variable, raw, problems);
  for (const problem of problems) {
    frame.report(refusing(frame, variable, raw.origin === 'file' ? problem : messages.inFlag(problem, variable)));
  }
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
  const mustBeKnown = variable.const === true && walk.dialect.needsConstVariables && !stage.knowsVariables;
  if (mustBeKnown && !isWhollyKnown(value) && !readsOnlyConstants(caller, expression)) {
    caller.report(messages.constNotKnown(variable, expression.range));
  }
  return { value: caller.errors > 0 ? failedValue(caller, expression, value) : value, frame: caller, expression };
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
  const converted = own.walk.reuse(variable, value, () => {
    const conformed = conform(value, variable.constraint);
    return conformed.kind === 'failure' ? conformed : keepingUntilApply(value, conformed);
  });
  if (converted.kind === 'failure') {
    const atDeclaration = variable.sensitive || (frame !== own && !dialect.blamesArgumentForItsType);
    // The reason names types, and the keys on the way to the part that is wrong.
    const mayQuotePrivate = holdsPrivate(value) && isContainer(value);
    frame.report(
      refusing(own, variable, { ...messages.wrongType(variable, converted, subject, atDeclaration), mayQuotePrivate }),
      expression,
    );
    return undefined;
  }
  if (expression) own.stage.checkDroppedAttributes(frame, variable, expression, value);
  if (variable.nullable) return converted;
  if (converted.kind !== 'null') {
    return variable.default && mayBeNull(converted) ? orElse(converted, variable.default.value) : converted;
  }
  if (!variable.default) frame.report(refusing(own, variable, messages.nullNotAllowed(variable, subject)), expression);
  return variable.default?.value;
}

/** A required variable of the root, or what a provider computes, is taken to be set. */
function mayBeNull(value: Value): boolean {
  const kind = termOf(value)?.kind;
  return kind === 'call' || kind === 'form' || kind === 'part';
}
