import { outermostRemote, type Module, type Target } from '../config/index.js';
import { groupBy, type Range } from '../diagnostics/index.js';
import { writeValue } from '../hcl/index.js';
import {
  addressOfTarget,
  blockAt,
  describeAddress,
  hasAddress,
  nodeAt,
  type Address,
  type AddressStep,
  type KnownState,
  type Plan,
} from '../plan/index.js';
import { numberValue, stringValue } from '../values/index.js';
import type { Rename } from './comparison.js';
import type { Pair } from './look-alikes.js';

/** The addresses of a `moved` block, from the root. */
interface Statement {
  readonly from: Address;
  readonly to: Address;
}

/** The fewest `moved` blocks that take each pair's object to its new address, by the block that they go beside. */
export function renamesOf(
  pairs: readonly Pair[],
  state: KnownState,
  head: Plan,
  privateKeys: ReadonlySet<string>,
): Rename[] {
  const canBeWritten = ({ key, isUncounted }: AddressStep): boolean => !isUncounted && !privateKeys.has(String(key));
  const taken = new Set(state.objects.flatMap(({ address }) => sourcesOver(address)));
  const options = pairs.map((pair) => ({ pair, statements: statementsFor(pair, taken, head) }));
  // A block that moves a whole module or resource must suit every pair that it takes along.
  const bySource = groupBy(
    options.flatMap(({ statements }) => statements),
    ({ from }) => describeAddress(from),
  );
  const pairsUnder = groupBy(
    pairs.flatMap(({ declared }) => sourcesOver(declared)),
    (source) => source,
  );
  const suitsAll = ({ from, to }: Statement): boolean => {
    const rivals = bySource.get(describeAddress(from)) ?? [];
    return (
      rivals.length === pairsUnder.get(describeAddress(from))?.length &&
      rivals.every((rival) => describeAddress(rival.to) === describeAddress(to))
    );
  };
  const suitable = new Set([...bySource.values()].filter(([first]) => first && suitsAll(first)).flat());
  const placed = options.flatMap(({ pair, statements }) => {
    const statement = statements.find((each) => suitable.has(each));
    const place = statement && placeFor(statement, head, canBeWritten);
    return place ? [{ pair, ...place }] : [];
  });
  return [...groupBy(placed, ({ header }) => `${header.file.path}:${header.start}`).values()].flatMap((group) => {
    const moves = [...new Map(group.map(({ move }) => [move.from, move])).values()];
    const destroyed = group.map(({ pair }) => pair.destroyed);
    return group.slice(0, 1).map(({ header }) => ({ header, moves, destroyed }));
  });
}

/** The sources that would select an object: each module and the resource on its way, as an instance and as a block. */
function sourcesOver(steps: Address): string[] {
  const starts = steps.map((_, at) => steps.slice(0, at + 1));
  return [...new Set(starts.flatMap((start) => [describeAddress(start), describeAddress(withoutLastKey(start))]))];
}

/** The blocks that would move one object and that a plan accepts, widest first. */
function statementsFor({ declared, created }: Pair, taken: ReadonlySet<string>, { root }: Plan): Statement[] {
  const statements: Statement[] = [];
  let [from, to] = [declared, created.address];
  for (;;) {
    const [source, target] = [from.at(-1), to.at(-1)];
    if (!source || !target) return statements;
    const isKeyed = source.key !== undefined || target.key !== undefined;
    if (isKeyed && hasAddress(root, from) === false && !taken.has(describeAddress(to))) {
      statements.unshift({ from, to });
    }
    const keepsKey = source.key === target.key && source.isUncounted === target.isUncounted;
    if (keepsKey && hasAddress(root, from, 'block') === false && !taken.has(describeAddress(withoutLastKey(to)))) {
      statements.unshift({ from: withoutLastKey(from), to: withoutLastKey(to) });
    }
    if (!keepsKey || source.name !== target.name) return statements;
    [from, to] = [from.slice(0, -1), to.slice(0, -1)];
  }
}

function withoutLastKey(steps: Address): Address {
  return steps.map((step, at) => (at === steps.length - 1 ? { name: step.name, key: undefined } : step));
}

/** A change of names holds for every instance of a module, and so goes inside it. One of keys goes in the root. */
function placeFor(
  { from, to }: Statement,
  head: Plan,
  canBeWritten: (step: AddressStep) => boolean,
): { header: Range; move: Rename['moves'][number] } | undefined {
  const root = head.root.node;
  const isShared = (at: number): boolean => {
    const node = nodeAt(root, to.slice(0, at + 1));
    const isCall = at < Math.min(from.length, to.length) - 1;
    return (
      isCall &&
      describeAddress(from.slice(0, at + 1)) === describeAddress(to.slice(0, at + 1)) &&
      !!node &&
      !outermostRemote(node)
    );
  };
  let depth = 0;
  while (isShared(depth)) depth++;
  if ([...from.slice(depth), ...to.slice(depth)].some(({ key }) => key !== undefined)) depth = 0;
  const [source, target] = [from.slice(depth), to.slice(depth)];
  const [first] = target;
  if (!first || ![...source, ...target].every(canBeWritten)) return undefined;
  const module = nodeAt(root, to.slice(0, depth))?.module;
  const block = blockAt(root, to.slice(0, depth + 1));
  if (!module || !block) return undefined;
  const destination = startOfChain(asHcl(target), module);
  return {
    header: block.header,
    move: { from: asHcl(source), to: destination, joinsChain: destination !== asHcl(target) },
  };
}

/** A plan refuses two blocks with one destination, so a new one must lead to where those that are there begin. */
function startOfChain(destination: string, { moves }: Module): string {
  const text = (target: Target): string => describeAddress(addressOfTarget(target));
  const sources = new Map(moves.map(({ from, to }) => [text(to), text(from)]));
  let start = destination;
  for (let source = sources.get(start); source !== undefined; source = sources.get(start)) {
    sources.delete(start);
    start = source;
  }
  return start;
}

function asHcl(steps: Address): string {
  const literal = (key: string | number): string =>
    writeValue(typeof key === 'string' ? stringValue(key) : numberValue(key));
  return steps.map(({ name, key }) => (key === undefined ? name : `${name}[${literal(key)}]`)).join('.');
}
