interface Visit<Item> {
  readonly item: Item;
  readonly index: number;
  readonly successors: readonly Item[];
  next: number;
  lowest: number;
  placed: boolean;
}

/**
 * Tarjan's strongly connected components, each after those that it leads to.
 * It keeps its own stack, since a chain of locals can be far deeper than the engine's.
 */
export function stronglyConnected<Item>(
  items: Iterable<Item>,
  successorsOf: (item: Item) => readonly Item[],
): Item[][] {
  const components: Item[][] = [];
  const visits = new Map<Item, Visit<Item>>();
  const path: Visit<Item>[] = [];
  const unplaced: Visit<Item>[] = [];

  const enter = (item: Item): void => {
    const index = visits.size;
    const visit = { item, index, successors: successorsOf(item), next: 0, lowest: index, placed: false };
    visits.set(item, visit);
    path.push(visit);
    unplaced.push(visit);
  };
  const leave = (visit: Visit<Item>): void => {
    path.pop();
    const parent = path.at(-1);
    if (parent) parent.lowest = Math.min(parent.lowest, visit.lowest);
    if (visit.lowest < visit.index) return;
    const members = unplaced.splice(unplaced.lastIndexOf(visit));
    for (const member of members) member.placed = true;
    components.push(members.map(({ item }) => item));
  };

  for (const item of items) {
    if (!visits.has(item)) enter(item);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const successor = visit.successors[visit.next++];
      const seen = successor === undefined ? undefined : visits.get(successor);
      if (successor === undefined) leave(visit);
      else if (!seen) enter(successor);
      else if (!seen.placed) visit.lowest = Math.min(visit.lowest, seen.index);
    }
  }
  return components;
}
