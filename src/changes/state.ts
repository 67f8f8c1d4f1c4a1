import { groupBy } from '../diagnostics/index.js';
import type { Plan } from '../plan/index.js';
import { blockOf, idOf, mayCoincide, type Steps } from './address.js';
import type { Moves } from './moves.js';
import { has, objectsOf, type PlannedObject } from './objects.js';

/** An object that applying the base has left. Its `steps` are those of the base. */
export interface StoredObject extends PlannedObject {
  /** Where `moved` blocks take it. */
  readonly declared: Steps;
  /** Where it is once every move is done, the implied ones too. */
  readonly current: Steps;
}

/** The objects of the base, as a plan of the head finds them. */
export class State {
  readonly objects: readonly StoredObject[];
  readonly #base: Plan | undefined;
  readonly #byId: ReadonlyMap<string, StoredObject>;
  readonly #byBlock: ReadonlyMap<string, StoredObject[]>;
  readonly #uncountedByBlock: ReadonlyMap<string, StoredObject[]>;

  private constructor(base: Plan | undefined, objects: readonly StoredObject[]) {
    const block = ({ current }: StoredObject): string => blockOf(current);
    this.objects = objects;
    this.#base = base;
    this.#byId = new Map(objects.map((object) => [idOf(object.current), object]));
    this.#byBlock = groupBy(objects, block);
    this.#uncountedByBlock = groupBy(
      objects.filter(({ openCounts }) => openCounts.length > 0),
      block,
    );
  }

  /** With no base, the state is empty. A move to an address that is taken is not made. */
  static of(base: Plan | undefined, moves: Moves): State {
    const objects = (base ? objectsOf(base) : []).map((object) => {
      const declared = moves.declared(object.steps);
      return { ...object, declared, current: declared === object.steps ? moves.implied(declared) : declared };
    });
    const taken = new Set(objects.filter(({ steps, current }) => steps === current).map(({ steps }) => idOf(steps)));
    const unblocked = objects.map((object) => {
      const { steps, current } = object;
      if (steps !== current && taken.has(idOf(current))) return { ...object, declared: steps, current: steps };
      taken.add(idOf(current));
      return object;
    });
    return new State(base, unblocked);
  }

  /** The state as it would be with more `moved` blocks. The keys are ids of the base's addresses. */
  withMoves(destinations: ReadonlyMap<string, Steps>): State {
    const moved = this.objects.map((object) => ({
      ...object,
      current: destinations.get(idOf(object.steps)) ?? object.current,
    }));
    return new State(this.#base, moved);
  }

  at(steps: Steps): StoredObject | undefined {
    return this.#byId.get(idOf(steps));
  }

  /** Whether there may be an object at an address where none is known to be. */
  mayHold(steps: Steps): boolean {
    const candidates = steps.some(({ isUncounted }) => isUncounted) ? this.#byBlock : this.#uncountedByBlock;
    if (candidates.get(blockOf(steps))?.some(({ current }) => mayCoincide(current, steps))) return true;
    return this.#base !== undefined && has(this.#base, steps) === undefined;
  }
}
