// Reading an expression by its shape, without evaluating it. In the JSON syntax the shape is inside a string.
import { describeValue } from '../../values/index.js';
import type { Call, Expression, ObjectItem, Step, Traversal } from '../ast.js';
import { jsonExpression } from '../syntax/index.js';

function nativeForm(expression: Expression): Expression | undefined {
  return expression.kind === 'json-string' ? jsonExpression(expression) : expression;
}

/** Here `true`, `false` and `null` are names like any other. */
export function asTraversal(expression: Expression): Traversal | undefined {
  const native = nativeForm(expression);
  if (native?.kind === 'traversal') return native;
  if (native?.kind === 'selection') {
    const source = asTraversal(native.source);
    return source && { ...source, steps: [...source.steps, ...native.steps], range: native.range };
  }
  if (native?.kind !== 'literal') return undefined;
  const { value, range } = native;
  if (value.kind !== 'bool' && value.kind !== 'null') return undefined;
  const root = value.kind === 'bool' ? String(value.value) : 'null';
  return { kind: 'traversal', root, rootRange: range, steps: [], range };
}

/** A name with no steps after it. */
export function asKeyword(expression: Expression): string | undefined {
  const traversal = asTraversal(expression);
  return traversal?.steps.length === 0 ? traversal.root : undefined;
}

export function asList(expression: Expression): readonly Expression[] | undefined {
  return expression.kind === 'tuple' ? expression.items : undefined;
}

export function asPairs(expression: Expression): readonly ObjectItem[] | undefined {
  return expression.kind === 'object' ? expression.items : undefined;
}

export function asCall(expression: Expression): Call | undefined {
  const native = nativeForm(expression);
  return native?.kind === 'call' ? native : undefined;
}

/** Whether the expression only picks a part of something that has a name. */
export function isReference(expression: Expression | undefined): boolean {
  if (expression?.kind === 'index') return isReference(expression.collection);
  if (expression?.kind === 'selection' || expression?.kind === 'splat') return isReference(expression.source);
  return expression?.kind === 'traversal';
}

/** In its usual spelling, whatever spaces were written: `var.tags["env"]`. */
export function traversalText({ root, steps }: Pick<Traversal, 'root' | 'steps'>): string {
  return root + steps.map(stepText).join('');
}

function stepText(step: Step): string {
  if (step.kind === 'attribute') return `.${step.name}`;
  return `[${step.key.kind === 'string' ? JSON.stringify(step.key.value) : describeValue(step.key)}]`;
}
