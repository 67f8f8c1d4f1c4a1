import { evaluateConstant, asKeyword, type Expression, type ObjectItem } from '../hcl/index.js';
import type { Path } from '../values/index.js';

/** The innermost part of a tuple or object, as written, that a path into its value leads to. */
export function partOf(expression: Expression, path: Path): Expression {
  let part = expression;
  for (const step of path) {
    const next = childAt(part, step);
    if (!next) break;
    part = next;
  }
  return part;
}

export function childAt(expression: Expression, step: string | number): Expression | undefined {
  if (expression.kind === 'tuple') return typeof step === 'number' ? expression.items[step] : undefined;
  return expression.kind === 'object' ? expression.items.findLast((item) => keyOf(item) === step)?.value : undefined;
}

/** An object item's key, when it is written out and not computed. */
export function keyOf({ key }: ObjectItem): string | undefined {
  const name = key.kind === 'json-string' ? key.text : asKeyword(key);
  if (name !== undefined) return name;
  const value = evaluateConstant(key, []);
  return value.kind === 'string' ? value.value : undefined;
}
