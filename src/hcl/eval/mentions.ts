import type { Call, Expression, Traversal } from '../ast.js';
import { childrenOf, jsonTemplate } from '../syntax/index.js';
import { bareKey } from './object.js';

/** What an expression takes from its scope, in the order of the source. */
interface Mentions {
  readonly traversals: Traversal[];
  readonly calls: Call[];
}

const NOTHING: Mentions = { traversals: [], calls: [] };
/** Its second argument is a type, whose keywords are no references and whose constructors are no calls. */
const CONVERT = /^(core::)?convert$/;

const mentionsByExpression = new WeakMap<Expression, Mentions>();

/** The references to anything but the expression's own `for` variables. */
export function traversalsOf(expression: Expression): readonly Traversal[] {
  return expression.kind === 'traversal' ? [expression] : mentionsOf(expression).traversals;
}

export function callsOf(expression: Expression): readonly Call[] {
  return expression.kind === 'traversal' ? NOTHING.calls : mentionsOf(expression).calls;
}

function mentionsOf(root: Expression): Mentions {
  if (root.kind === 'literal') return NOTHING;
  let mentions = mentionsByExpression.get(root);
  if (!mentions) {
    mentions = { traversals: [], calls: [] };
    gather(root, [], mentions);
    mentionsByExpression.set(root, mentions);
  }
  return mentions;
}

/** `bound` are the names that the `for` expressions around `root` bind. */
function gather(root: Expression, bound: readonly (string | undefined)[], mentions: Mentions): void {
  // Not recursive, since a chain of operators is as deep as it is long.
  const pending = [root];
  for (let expression = pending.pop(); expression; expression = pending.pop()) {
    if (expression.kind === 'traversal') {
      if (!bound.includes(expression.root)) mentions.traversals.push(expression);
    } else if (expression.kind === 'for') {
      const inner = [...bound, expression.keyName, expression.valueName];
      for (const child of childrenOf(expression)) {
        gather(child, child === expression.collection ? bound : inner, mentions);
      }
    } else if (expression.kind !== 'literal') {
      if (expression.kind === 'call') mentions.calls.push(expression);
      evaluatedChildren(expression)
        .toReversed()
        .forEach((child) => pending.push(child));
    }
  }
}

function evaluatedChildren(expression: Expression): readonly Expression[] {
  // A syntax error inside the string is reported when it is evaluated.
  if (expression.kind === 'json-string') return [jsonTemplate(expression, [])];
  if (expression.kind === 'call' && CONVERT.test(expression.name)) return expression.args.slice(0, 1);
  if (expression.kind !== 'object') return childrenOf(expression);
  return expression.items.flatMap(({ key, value }) => (bareKey(expression, key) === undefined ? [key, value] : value));
}
