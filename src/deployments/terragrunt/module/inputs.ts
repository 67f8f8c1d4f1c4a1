import type { OwnLayers, RawInput, Variable } from '../../../config/index.js';
import { isError, SourceFile, type Diagnostics } from '../../../diagnostics/index.js';
import { toJson } from '../../../functions/index.js';
import { asKeyword, evaluateConstant, parseExpression, traversalsOf, type Expression } from '../../../hcl/index.js';
import {
  deepMarks,
  isMapping,
  isSequence,
  isWhollyKnown,
  mapValues,
  MARK,
  num,
  objectValue,
  resultOf,
  resultOfForm,
  stringValue,
  tupleValue,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  withoutMarksDeep,
  type Value,
} from '../../../values/index.js';
import { asLiteral, type Field } from '../language/field.js';
import { inputsOf, type Config } from '../language/layers.js';
import { membersOf } from '../language/members.js';
import { holdsToken } from '../language/path-functions.js';
import type { Members } from '../language/reading.js';
import { notAnExpression } from '../messages.js';
import type { StackUnit } from '../stacks.js';
import { extraArgumentsOf } from './extra-arguments.js';
import type { WorkingCopy } from './working-copy.js';

/** What a unit gives its module's variables. */
export function layersOf(config: Config, copy: WorkingCopy, component: StackUnit | undefined): Omit<OwnLayers, 'name'> {
  const inputs = inputsOf(config.layers, config.reading);
  const values = component && membersOf(component.block.get('values'), component.config.reading);
  const extra = extraArgumentsOf(config, copy);
  const isComplete = config.isWhole && !inputs.isOpen && extra.isComplete && !copy.mayLackValues;
  const fields = [...inputs.byName.values()].map((field) => placedInStack(field, values));
  return {
    lowest: { entries: [...fields, ...extra.environment].map((field) => entryOf(field, true)), isComplete },
    varFiles: extra.varFiles,
    given: { entries: extra.variables.map((field) => entryOf(field, false)), isComplete: true },
  };
}

/** An input that only hands on one of a stack's values is mended in the stack. */
function placedInStack(input: Field, values: Members | undefined): Field {
  const [step] = traversalsOf(input.expression).find(({ root }) => root === 'values')?.steps ?? [];
  const given = step?.kind === 'attribute' ? values?.byName.get(step.name) : undefined;
  return given?.value === input.value ? { ...input, expression: given.expression } : input;
}

function entryOf(field: Field, isShared: boolean): [string, RawInput] {
  const { name, nameRange } = field;
  const value = asJsonValue(withoutMarksDeep(field.value, MARK.sensitive));
  const expression = withoutReferences(field.expression, value);
  const attribute = { name, nameRange, expression, range: expression.range };
  const receive = (variable: Variable, diagnostics: Diagnostics): Value =>
    received(value, variable, expression, diagnostics);
  return [name, { origin: 'file', attribute, value, receive, mayBeUndeclared: isShared }];
}

/** A value travels as text: a string as it is, and anything else as JSON. The variable's type says how that is read. */
function received(value: Value, variable: Variable, { range }: Expression, diagnostics: Diagnostics): Value {
  if (value.kind === 'null' || value.kind === 'unknown') return value;
  const marks = deepMarks(value);
  if (variable.takesPlainText) {
    if (value.kind === 'string') return value;
    const text = isWhollyKnown(value)
      ? stringValue(toJson(value))
      : resultOf('jsonencode', [value], unknownValue(types.string));
    return withMarks(text, marks);
  }
  if (value.kind !== 'string') return value;
  const mistakes: Diagnostics = [];
  // Since 1.1.4, Terragrunt keeps `${` from being read as an interpolation.
  const escaped = value.value.replace(/\$?\$\{/g, () => '$${');
  const parsed = evaluateConstant(parseExpression(new SourceFile('<input>', escaped), mistakes), mistakes);
  if (!mistakes.some(isError)) return withMarks(parsed, marks);
  diagnostics.push(notAnExpression(variable.name, range));
  return UNKNOWN;
}

/** JSON knows no sets, maps, infinity or typed nulls, and the variable's type decides anew what an unknown is. */
function asJsonValue(value: Value): Value {
  if (isSequence(value)) return withMarks(tupleValue(value.items.map(asJsonValue)), value.marks);
  if (isMapping(value)) return withMarks(objectValue(mapValues(value.entries, asJsonValue)), value.marks);
  if (value.kind === 'unknown') return { ...UNKNOWN, marks: value.marks, standsFor: value.standsFor };
  if (value.kind === 'number' && !num.isFinite(value.value)) return withMarks(UNKNOWN, value.marks);
  if (value.kind === 'string' && holdsToken(value.value)) {
    return withMarks(resultOfForm('token', [value], UNKNOWN), value.marks);
  }
  return value.kind === 'null' ? { ...value, type: types.dynamic } : value;
}

/** Keeps the places of an expression's parts, but none of Terragrunt's names, which mean other things in a module. */
function withoutReferences(expression: Expression, value: Value): Expression {
  if (expression.kind === 'tuple' && isSequence(value) && value.items.length === expression.items.length) {
    return {
      ...expression,
      items: expression.items.map((item, at) => withoutReferences(item, value.items[at] ?? UNKNOWN)),
    };
  }
  if (expression.kind !== 'object' || !isMapping(value)) return asLiteral(value, expression);
  const items = expression.items.flatMap(({ key, value: item }) => {
    const constant = traversalsOf(key).length === 0 ? evaluateConstant(key, []) : undefined;
    const entry = value.entries.get(asKeyword(key) ?? (constant?.kind === 'string' ? constant.value : ''));
    return entry ? { key, value: withoutReferences(item, entry) } : [];
  });
  return items.length === value.entries.size ? { ...expression, items } : asLiteral(value, expression);
}
