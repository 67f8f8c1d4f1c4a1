import { parseReference } from '../config/index.js';
import { isError, textOf, type Diagnostics, type ValueNote } from '../diagnostics/index.js';
import { Concealer, spell } from '../display/index.js';
import {
  badErrorMessage,
  type Inspector,
  type OuterNames,
  type Inspection,
  type WalkDiagnostic,
} from '../evaluate/index.js';
import { traversalsOf, type Expression, type Traversal } from '../hcl/index.js';
import { aType, convert, holdsSecret, holdsUnknownToUs, types, UNKNOWN, type Value } from '../values/index.js';
import * as messages from './messages.js';
import { namesOfAssertions } from './names.js';
import type { RunNotes } from './notes.js';
import * as reasons from './reasons.js';
import type { RunSetup } from './setup.js';

/** Evaluates the assertions of a run in its finished walk. Gives those that are false, and notes all else. */
export async function checkAssertions(
  setup: RunSetup,
  inspector: Inspector,
  outputs: ReadonlyMap<string, Value>,
  notes: RunNotes,
): Promise<WalkDiagnostic[]> {
  const names = namesOfAssertions(setup, outputs, notes);
  const read = async (expression: Expression): Promise<Inspection> => {
    const reading = await inspector.read(expression, names);
    notes.errors.push(...reading.diagnostics.filter(isError));
    notes.doubts.push(...reading.unchecked.map(reasons.unchecked));
    return reading;
  };
  const failures: WalkDiagnostic[] = [];
  for (const rule of setup.run.assertions) {
    const before = notes.errors.length;
    for (const traversal of [rule.condition, rule.message].flatMap((each) => traversalsOf(each))) {
      checkReference(traversal, { setup, inspector, names }, notes.errors);
    }
    if (notes.errors.length > before) continue;
    // The real tools evaluate the message even when the condition holds.
    const [condition, { value: given }] = [await read(rule.condition), await read(rule.message)];
    if (notes.errors.length > before) continue;
    const [result, message] = [convert(condition.value, types.bool), convert(given, types.string)];
    const { range } = rule.condition;
    if (message.kind === 'failure' || message.kind === 'null') {
      notes.errors.push(badErrorMessage(given, rule.message.range));
    } else if (condition.value.kind === 'unknown') {
      if (condition.value.untilApply) notes.errors.push(messages.unknownCondition(range, setup.scope.dialect));
      else notes.doubts.push(reasons.openAssertion(range, await unknownReads(rule.condition, inspector, names)));
    } else if (result.kind !== 'bool') notes.errors.push(messages.notTrueOrFalse(condition.value, range));
    else if (!result.value) {
      const { values = [], related } = condition.provenance();
      const sides = await sidesOf(rule.condition, inspector, names);
      const others = values.filter(({ traversal }) => !sides.some((side) => side.traversal === traversal));
      failures.push({ ...messages.assertionFailed(message, range), values: [...sides, ...others], related });
    }
  }
  return failures;
}

/** A name that has no value is an error even inside `try`, or in a branch that is not taken. */
function checkReference(
  traversal: Traversal,
  { setup, inspector, names }: { setup: RunSetup; inspector: Inspector; names: OuterNames },
  diagnostics: Diagnostics,
): void {
  if (names.covers(traversal)) {
    names.resolve({ ...traversal, steps: traversal.steps.slice(0, 1) }, diagnostics);
    return;
  }
  const reference = parseReference(traversal, [], setup.scope.dialect);
  if (reference?.kind !== 'local' && reference?.kind !== 'resource') return;
  // An object that an earlier run made is read from the state.
  const isStored = setup.state.objects.some(({ address }) => address[0]?.name === reference.address);
  if (!isStored && inspector.leftOut(reference.kind, reference.address)) {
    diagnostics.push(messages.notWorkedOut(reference.kind, traversal.range));
  }
}

async function unknownReads(condition: Expression, inspector: Inspector, names: OuterNames): Promise<string[]> {
  const traversals = traversalsOf(condition);
  const readings = await Promise.all(traversals.map((each) => inspector.read(each, names)));
  return traversals
    .filter((_, at) => holdsUnknownToUs(readings[at]?.value ?? UNKNOWN))
    .map(({ range }) => textOf(range));
}

/** The two values that a false `==` compared, in full. */
async function sidesOf(condition: Expression, inspector: Inspector, names: OuterNames): Promise<ValueNote[]> {
  if (condition.kind !== 'binary' || condition.operator !== '==') return [];
  const operands = [condition.left, condition.right];
  const values = (await Promise.all(operands.map((each) => inspector.read(each, names)))).map(({ value }) => value);
  const concealer = new Concealer(values.map((value) => ({ value })));
  const texts = values.map((value) => spell(concealer.conceal({ value })));
  // A list never equals a tuple, nor a map an object, and nothing in their text shows it.
  const needsTypes = texts[0] === texts[1] && !values.some(holdsSecret);
  return operands.flatMap((operand, at) => {
    const [text = '', { type }] = [texts[at], values[at] ?? UNKNOWN];
    if (traversalsOf(operand).length === 0 && !needsTypes) return [];
    const traversal = operand.kind === 'traversal' ? textOf(operand.range) : `The ${at === 0 ? 'left' : 'right'} side`;
    return [{ traversal, statement: `is ${text}${needsTypes ? `, ${aType(type)}` : ''}` }];
  });
}
