import { groupBy } from '../diagnostics/index.js';
import {
  describeAddress,
  describeBlock,
  hasUnreadPart,
  mayCoincide,
  nodeAt,
  type Address,
  type KnownState,
  type PlannedProvider,
  type StateGap,
  type StoredObject,
  type StoredProvider,
} from '../plan/index.js';
import type { Moves } from './moves.js';
import { storedProvider } from './state-after.js';

/** The objects of a state, at the addresses where a configuration's moves leave them. */
export class MovedState {
  readonly moves: Moves;
  readonly addresses = new Map<StoredObject, Address>();
  /** The addresses of the modules that have an unread part both in the state's code and now. */
  readonly unreadModules: ReadonlySet<string>;
  readonly #gaps: readonly StateGap[];
  readonly #byAddress: ReadonlyMap<string, StoredObject>;
  readonly #byProvider: ReadonlyMap<string, StoredObject>;
  readonly #byBlock: ReadonlyMap<string, [StoredObject, Address][]>;
  readonly #uncountedByBlock: ReadonlyMap<string, [StoredObject, Address][]>;

  /** A move to an address that is taken is not made. */
  constructor({ objects, gaps }: KnownState, moves: Moves) {
    const wanted = objects.map((object) => {
      const declared = moves.declared(object.address);
      return { object, address: declared === object.address ? moves.implied(declared) : declared };
    });
    const staying = wanted.filter(({ object, address }) => address === object.address);
    const taken = new Set(staying.map(({ address }) => describeAddress(address)));
    for (const { object, address } of wanted) {
      this.addresses.set(object, taken.has(describeAddress(address)) ? object.address : address);
      taken.add(describeAddress(address));
    }
    const all = [...this.addresses];
    const blockOf = ([, address]: [StoredObject, Address]): string => describeBlock(address);
    this.moves = moves;
    // An address is declared once. So while a part of a module stays unread, what the rest declares is not in that part.
    const staysUnread = ({ address, isUnreadPart }: StateGap): boolean => {
      const module = isUnreadPart ? nodeAt(moves.root, address)?.module : undefined;
      return module !== undefined && hasUnreadPart(module);
    };
    this.#gaps = gaps.filter((gap) => !staysUnread(gap));
    this.unreadModules = new Set(gaps.filter(staysUnread).map(({ address }) => describeAddress(address)));
    this.#byAddress = new Map(all.map(([object, address]) => [describeAddress(address), object]));
    this.#byProvider = new Map(
      objects.flatMap((object) => (object.provider ? [[providerKey(object.provider), object]] : [])),
    );
    this.#byBlock = groupBy(all, blockOf);
    this.#uncountedByBlock = groupBy(
      all.filter(([{ openCounts }]) => openCounts.length > 0),
      blockOf,
    );
  }

  at(address: Address): StoredObject | undefined {
    return this.#byAddress.get(describeAddress(address));
  }

  /** Any object that this configuration of a provider has made. */
  madeBy(provider: PlannedProvider): StoredObject | undefined {
    return this.#byProvider.get(providerKey(storedProvider(provider)));
  }

  /** The objects that may be at an address where none is known to be. Undefined where the state may hold anything. */
  candidatesFor(address: Address): StoredObject[] | undefined {
    if (this.#gaps.some((gap) => liesIn(gap.address, address))) return undefined;
    const byBlock = address.some(({ isUncounted }) => isUncounted) ? this.#byBlock : this.#uncountedByBlock;
    return (byBlock.get(describeBlock(address)) ?? []).flatMap(([object, other]) =>
      mayCoincide(other, address) ? object : [],
    );
  }
}

/** With no block, it is either the empty default or one that comes from code which could not be read. */
function providerKey({ address, declaration, config }: StoredProvider): string {
  const isUnseen = !declaration && config.kind === 'unknown';
  return [address, describeAddress(declaration?.module ?? []), declaration?.alias, isUnseen].join(' ');
}

/** The last step of a gap stands for all the instances of its block. */
function liesIn(gap: Address, address: Address): boolean {
  return gap.every(({ name }, at) => name === address[at]?.name) && mayCoincide(gap.slice(0, -1), address);
}
