import type { Call, Expression, Traversal } from '../ast.js';
import { childrenOf, jsonTemplate } from '../syntax/index.js';
import { bareKey } from './object.js';

/** What an expression takes from its scope, in the order of the source. */
interface Mentions {
  readonly traversals: Traversal[];
  readonly calls: Call[];
}

/** An expression still to be looked at, with the names that the `for` expressions around it bind. */
type Pending = readonly [expression: Expression, bound: readonly (string | undefined)[]];

const known = new WeakMap<Expression, Mentions>();

/** The references to anything but the expression's own `for` variables. */
export function traversalsOf(expression: Expression): readonly Traversal[] {
  return mentionsOf(expression).traversals;
}

export function callsOf(expression: Expression): readonly Call[] {
  return mentionsOf(expression).calls;
}

function mentionsOf(root: Expression): Mentions {
  const cached = known.get(root);
  if (cached) return cached;
  const mentions: Mentions = { traversals: [], calls: [] };
  // A stack of its own, since a chain of operators is as deep as it is long.
  const pending: Pending[] = [[root, []]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [expression, bound] = next;
    if (expression.kind === 'traversal' && !bound.includes(expression.root)) mentions.traversals.push(expression);
    if (expression.kind === 'call') mentions.calls.push(expression);
    const inner = expression.kind === 'for' ? [...bound, expression.keyName, expression.valueName] : bound;
    for (const child of evaluatedChildren(expression).toReversed()) {
      pending.push([child, expression.kind === 'for' && child === expression.collection ? bound : inner]);
    }
  }
  known.set(root, mentions);
  return mentions;
}

function evaluatedChildren(expression: Expression): readonly Expression[] {
  // A syntax error inside the string is reported when it is evaluated.
  if (expression.kind === 'json-string') return [jsonTemplate(expression, [])];
  if (expression.kind !== 'object') return childrenOf(expression);
  return expression.items.flatMap(({ key, value }) => (bareKey(expression, key) === undefined ? [key, value] : value));
}
