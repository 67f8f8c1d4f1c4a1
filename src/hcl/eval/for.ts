import type { Diagnostic } from '../../diagnostics/index.js';
import {
  boolValue,
  convert,
  isMapping,
  isPrimitiveType,
  isSequence,
  keysOfUnknown,
  mapValues,
  MARK,
  numberValue,
  objectValue,
  resultOfForm,
  sortedEntries,
  standingFor,
  stringValue,
  tupleValue,
  types,
  UNKNOWN,
  withMarks,
  type Marks,
  type StringValue,
  type Value,
} from '../../values/index.js';
import type { Expression, For } from '../ast.js';
import type { Evaluation } from '../scope.js';
import { failedSince, traced, valueOf } from './evaluation.js';
import { Loop } from './loop.js';
import * as messages from './messages/loops.js';
import { withVariables } from './scopes.js';

/** The keys and elements that a `for` sees, in its order, if the collection is known. In a set each is its own key. */
export function keyedElements(collection: Value): [key: Value, element: Value][] | undefined {
  const pairs = pairsOf(collection);
  if (!(collection.marks & MARK.private)) return pairs;
  return pairs?.map(([key, element]) => [withMarks(key, MARK.private), withMarks(element, MARK.private)]);
}

function pairsOf(collection: Value): [key: Value, element: Value][] | undefined {
  if (isMapping(collection)) return sortedEntries(collection).map(([key, element]) => [stringValue(key), element]);
  if (!isSequence(collection)) return undefined;
  return collection.items.map((item, index) => [collection.kind === 'set' ? item : numberValue(index), item]);
}

export function evaluateFor(expression: For, evaluation: Evaluation): Value {
  const collection = valueOf(expression.collection, evaluation);
  if (collection.kind === 'null' || isPrimitiveType(collection.type)) {
    evaluation.diagnostics.push(messages.notIterable(collection, expression.collection.range));
    return UNKNOWN;
  }
  const result =
    collection.type.kind === 'dynamic' ? UNKNOWN : new ForEvaluation(expression, evaluation, collection).evaluate();
  if (result.kind !== 'unknown' || !evaluation.work.tracesUnknowns) return result;
  return traceFor(expression, evaluation, collection, result);
}

/**
 * Gives an unknown result a term made of what each iteration yields. If the collection is unknown too, one iteration
 * with a placeholder element stands for them all.
 */
function traceFor(expression: For, outer: Evaluation, collection: Value, result: Value): Value {
  const { keyName, valueName, condition, key, value, groups } = expression;
  const { work } = outer;
  const anyKey = standingFor(UNKNOWN, { kind: 'input', name: `key of loop ${++work.loopDepth}` });
  const anyElement = standingFor(UNKNOWN, { kind: 'part', of: collection, key: anyKey });
  // What decides which elements the result has, and those elements.
  const deciding = collection.kind === 'unknown' ? [keysOfUnknown(collection)] : [];
  const elements: Value[] = [];
  for (const [eachKey, element] of keyedElements(collection) ?? [[anyKey, anyElement]]) {
    work.spend(1);
    const variables = new Map([[keyName ?? valueName, eachKey]]).set(valueName, element);
    const evaluation = { ...outer, scope: withVariables(outer.scope, variables) };
    const [test = boolValue(true)] = traced(condition ? [condition] : [], evaluation);
    if (test.kind === 'bool' && !test.value) continue;
    deciding.push(test, ...traced(key ? [key] : [], evaluation));
    elements.push(...traced([value], evaluation));
  }
  work.loopDepth--;
  const form = groups ? 'for-groups' : key ? 'for-object' : 'for-tuple';
  return resultOfForm(form, [...deciding, tupleValue(elements)], result);
}

/** The state of one evaluation of a `for` expression. */
class ForEvaluation {
  readonly #expression: For;
  readonly #collection: Value;
  readonly #variables = new Map<string, Value>();
  readonly #evaluation: Evaluation;
  readonly #items: Value[] = [];
  readonly #entries = new Map<string, Value>();
  readonly #groups = new Map<string, Value[]>();
  #marks: Marks;
  #known = true;

  constructor(expression: For, outer: Evaluation, collection: Value) {
    this.#expression = expression;
    this.#collection = collection;
    this.#evaluation = { ...outer, scope: withVariables(outer.scope, this.#variables) };
    this.#marks = collection.marks;
  }

  evaluate(): Value {
    const loop = new Loop(this.#collection, this.#evaluation);
    if (!loop.iterate(() => this.#conditionCanWork())) return UNKNOWN;
    if (this.#collection.kind === 'unknown') return withMarks(UNKNOWN, this.#marks);
    for (const [key, element] of keyedElements(this.#collection) ?? []) {
      this.#bind(key, element);
      loop.iterate(this.#addElement);
    }
    return withMarks(this.#result(), this.#marks);
  }

  #bind(key: Value, element: Value): void {
    const { keyName, valueName } = this.#expression;
    if (keyName !== undefined) this.#variables.set(keyName, key);
    this.#variables.set(valueName, element);
  }

  /** Tries the condition on unknowns, to find mistakes that do not depend on the elements, even if there are none. */
  #conditionCanWork(): boolean {
    const { condition } = this.#expression;
    if (!condition) return true;
    const { diagnostics } = this.#evaluation;
    const before = diagnostics.length;
    this.#bind(UNKNOWN, UNKNOWN);
    const given = valueOf(condition, this.#evaluation);
    const converted = convert(given, types.bool);
    if (given.kind === 'null') this.#fail(messages.conditionAlwaysNull(condition.range));
    else if (converted.kind === 'failure') this.#fail(messages.invalidCondition(converted.message, condition.range));
    return !failedSince(before, diagnostics);
  }

  readonly #addElement = (): void => {
    const { condition, key, value } = this.#expression;
    if (condition && !this.#includes(condition)) return;
    if (!key) {
      this.#items.push(valueOf(value, this.#evaluation));
      return;
    }
    const name = this.#keyOf(key);
    if (name) this.#addEntry(name, valueOf(value, this.#evaluation), key);
  };

  #includes(condition: Expression): boolean {
    const given = valueOf(condition, this.#evaluation);
    const result = convert(given, types.bool);
    this.#marks |= given.marks;
    if (result.kind === 'bool') return result.value;
    // Only the form that builds an object looks at the type of a condition that is unknown.
    if ((this.#expression.key ? result : given).kind === 'unknown') this.#known = false;
    else this.#fail(messages.invalidCondition(messages.reasonOf(result), condition.range));
    return false;
  }

  #keyOf(key: Expression): StringValue | undefined {
    const given = valueOf(key, this.#evaluation);
    const result = convert(given, types.string);
    this.#marks |= given.marks;
    if (result.kind === 'string') return result;
    if (given.kind === 'unknown') this.#known = false;
    else this.#fail(messages.invalidKey(messages.reasonOf(result), key.range));
    return undefined;
  }

  #addEntry(name: StringValue, value: Value, key: Expression): void {
    if (this.#expression.groups) {
      const group = this.#groups.get(name.value);
      if (group) group.push(value);
      else this.#groups.set(name.value, [value]);
    } else if (this.#entries.has(name.value)) {
      this.#evaluation.diagnostics.push(messages.duplicateKey(name, key.range));
    } else {
      this.#entries.set(name.value, value);
    }
  }

  #fail(diagnostic: Diagnostic): void {
    this.#evaluation.diagnostics.push(diagnostic);
    this.#known = false;
  }

  #result(): Value {
    if (!this.#known) return UNKNOWN;
    if (!this.#expression.key) return tupleValue(this.#items);
    return objectValue(this.#expression.groups ? mapValues(this.#groups, tupleValue) : this.#entries);
  }
}
