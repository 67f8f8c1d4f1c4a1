import { isInstanceKey, type Import, type Resource } from '../../config/index.js';
import type { Diagnostic, Range } from '../../diagnostics/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import { callsOf, traversalsOf, type Expression } from '../../hcl/index.js';
import { callStep, instanceStep, type Address, type InstanceKey } from '../../plan/index.js';
import { nestedAttributeType } from '../../providers/index.js';
import { convert, describeValue, MARK, types, UNKNOWN, waitsForApply, type Value } from '../../values/index.js';
import { knownOnlyAfterApply } from '../messages/first-plan.js';
import * as messages from '../messages/imports.js';
import { wrongValueType } from '../messages/values.js';
import { addressKeyFrom } from '../scope/expansion.js';
import type { Frame } from '../scope/frame.js';
import type { Walk } from '../scope/walk.js';

const UNSHOWN = MARK.sensitive | MARK.ephemeral;

export function checkId(frame: Frame, expression: Expression, refusesEmpty: boolean): Value {
  const id = frame.evaluate(expression);
  const problem = idProblem(frame.walk, id, expression.range, refusesEmpty);
  if (problem) frame.report(problem, expression);
  return id;
}

function idProblem(
  { dialect, state }: Walk,
  given: Value,
  range: Range,
  refusesEmpty: boolean,
): Diagnostic | undefined {
  const id = convert(given, types.string);
  if (id.kind === 'failure') return wrongValueType('id', id, range);
  if (id.kind === 'null') return messages.badImportValue('id', 'null', range);
  if (waitsForApply(given)) return knownOnlyAfterApply('import id', range, state);
  if (id.marks & UNSHOWN && !dialect.checksImportTargets) {
    return messages.badImportValue('id', describeValue(id), range);
  }
  const isEmpty = id.kind === 'string' && id.value === '';
  return isEmpty && refusesEmpty ? messages.badImportValue('id', 'empty', range) : undefined;
}

export function checkIdentity(frame: Frame, expression: Expression, { resource, schemas }: ResourceVertex): void {
  const schema = schemas?.provider?.identitySchema(resource.type);
  const given = frame.evaluate(expression);
  const identity = schema ? convert(given, nestedAttributeType('single', schema)) : UNKNOWN;
  const { range } = expression;
  if (identity.kind === 'failure') frame.report(wrongValueType('identity', identity, range), expression);
  else if (given.kind === 'null') frame.report(messages.badImportValue('identity', 'null', range), expression);
  else if (waitsForApply(given)) {
    frame.report(knownOnlyAfterApply('import identity', range, frame.walk.state), expression);
  }
}

function readKey(frame: Frame, key: Expression): Value {
  if (!frame.walk.dialect.checksImportTargets) return frame.evaluate(key);
  const strangers = [...callsOf(key), ...traversalsOf(key).filter(({ root }) => root !== 'each')];
  for (const stranger of strangers) frame.report(messages.keyNotFromEach(stranger));
  return strangers.length > 0 ? UNKNOWN : frame.evaluate(key);
}

/** The instance that a block names. Undefined when a key is wrong or unknown, or the resource is not declared. */
export function readTarget(frame: Frame, { to }: Import, target: Resource | undefined): Address | undefined {
  const keys: InstanceKey[] = [];
  for (const expression of [...to.modules.map(({ key }) => key), to.resource?.key]) {
    const value = expression && readKey(frame, expression);
    if (value?.kind === 'unknown') return undefined;
    if (expression && value && (value.marks & UNSHOWN || !isInstanceKey(value))) {
      frame.report(
        (value.marks & UNSHOWN ? messages.secretTargetKey : messages.badTargetKey)(expression.range),
        expression,
      );
      return undefined;
    }
    keys.push(addressKeyFrom(frame, value));
  }
  if (!target) return undefined;
  const { address, repetition } = target;
  const key = keys.at(-1);
  const wanted = repetition?.kind === 'count' ? 'number' : repetition?.kind === 'for_each' ? 'string' : 'undefined';
  const module = to.modules.map((call, at) => callStep(call.name, keys[at]));
  if (typeof key === wanted) return [...frame.module.path, ...module, instanceStep(address, key)];
  frame.report(messages.wrongKindOfKey(target, to.range));
  return undefined;
}
