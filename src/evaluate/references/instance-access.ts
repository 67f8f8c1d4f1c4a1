import { childrenOf, traversalsOf, type Expression, type For, type Traversal } from '../../hcl/index.js';
import { childEntries, holdsUnknownToUs, isContainer, isMapping, type Value } from '../../values/index.js';

/** How an expression reads the elements of a collection: as `x[key].name`, `x[*].name`, or `for v in x : v.name`. */
interface Access {
  readonly through: 'index' | 'splat' | 'for';
  /** The only attributes that it reads of them. Undefined when it may use an element whole. */
  readonly names: readonly string[] | undefined;
}

const accesses = new WeakMap<Expression, ReadonlyMap<Expression, Access>>();

/** Whether the traversal stands in `expression` as the `x` of `x[key].name`, or of `x[*].name` when it has a count. */
export function readsAttributeOfInstances(
  expression: Expression,
  traversal: Traversal,
  repetition: 'count' | 'for_each',
): boolean {
  const through = accessOf(expression, traversal)?.through;
  return through === 'index' || (through === 'splat' && repetition === 'count');
}

/** Whether what `expression` reads of a traversal's value, which is partly unknown to us, lies in such a part. */
export function readsUnknownToUs(expression: Expression, traversal: Traversal, value: Value): boolean {
  if (!isContainer(value)) return true;
  const access = accessOf(expression, traversal);
  const names = access?.names;
  // A splat takes a single object for its only element.
  if (!names || (access.through === 'splat' && isMapping(value))) return true;
  const hides = (element: Value, name: string): boolean =>
    holdsUnknownToUs((isMapping(element) ? element.entries.get(name) : undefined) ?? element);
  for (const [, element] of childEntries(value)) if (names.some((name) => hides(element, name))) return true;
  return false;
}

function accessOf(expression: Expression, traversal: Traversal): Access | undefined {
  if (expression === traversal) return undefined;
  let found = accesses.get(expression);
  if (!found) accesses.set(expression, (found = findAccesses(expression)));
  return found.get(traversal);
}

function findAccesses(root: Expression): Map<Expression, Access> {
  const found = new Map<Expression, Access>();
  const queue = [root];
  for (const expression of queue) {
    if (expression.kind === 'selection' && expression.source.kind === 'index') {
      found.set(expression.source.collection, { through: 'index', names: firstNames([expression]) });
    } else if (expression.kind === 'splat' && expression.each.kind !== 'splat-item') {
      const { each } = expression;
      const isDirect = each.kind === 'selection' && each.source.kind === 'splat-item';
      found.set(expression.source, { through: 'splat', names: isDirect ? firstNames([each]) : undefined });
    } else if (expression.kind === 'for') {
      found.set(expression.collection, { through: 'for', names: firstNames(usesOfElement(expression)) });
    }
    for (const child of childrenOf(expression)) queue.push(child);
  }
  return found;
}

function usesOfElement(loop: For): Traversal[] {
  const body = childrenOf(loop).filter((child) => child !== loop.collection);
  return body.flatMap((part) => traversalsOf(part)).filter(({ root }) => root === loop.valueName);
}

function firstNames(uses: readonly Pick<Traversal, 'steps'>[]): string[] | undefined {
  const names = uses.flatMap(({ steps: [first] }) => (first?.kind === 'attribute' ? [first.name] : []));
  return names.length === uses.length ? names : undefined;
}
