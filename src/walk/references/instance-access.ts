import { childrenOf, type Expression, type Traversal } from '../../hcl/index.js';

const accesses = new WeakMap<Expression, ReadonlyMap<Expression, 'index' | 'splat'>>();

/** Whether the traversal stands in `expression` as the `x` of `x[key].name`, or of `x[*].name` when it has a count. */
export function readsAttributeOfInstances(
  expression: Expression | undefined,
  traversal: Traversal,
  repetition: 'count' | 'for_each',
): boolean {
  if (!expression) return false;
  let found = accesses.get(expression);
  if (!found) accesses.set(expression, (found = findAccesses(expression)));
  const access = found.get(traversal);
  return access === 'index' || (access === 'splat' && repetition === 'count');
}

function findAccesses(root: Expression): Map<Expression, 'index' | 'splat'> {
  const found = new Map<Expression, 'index' | 'splat'>();
  const queue = [root];
  for (const expression of queue) {
    if (expression.kind === 'selection' && expression.source.kind === 'index') {
      found.set(expression.source.collection, 'index');
    } else if (expression.kind === 'splat' && expression.each.kind !== 'splat-item') {
      found.set(expression.source, 'splat');
    }
    for (const child of childrenOf(expression)) queue.push(child);
  }
  return found;
}
