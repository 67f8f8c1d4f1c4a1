import { asKeyword, evaluateConstant, type Expression, type ObjectItem } from '../../hcl/index.js';
import type { Path } from '../../values/index.js';

/** The innermost part of a tuple or object, as written, that a path into its value leads to. */
export function partOf(expression: Expression, path: Path): Expression {
  return follow(expression, path).part;
}

/** That part, and the rest of the path, which leads on into its value. */
export function follow(expression: Expression, path: Path): { part: Expression; rest: Path } {
  let part = expression;
  for (const [index, step] of path.entries()) {
    const next = childAt(part, step);
    if (!next) return { part, rest: path.slice(index) };
    part = next;
  }
  return { part, rest: [] };
}

function childAt(expression: Expression, step: string | number): Expression | undefined {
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
