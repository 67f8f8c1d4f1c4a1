import { append } from '../append.js';
import type { Folder } from '../scan/folder.js';
import { isStage, mayBeBase, namesBelow, plain } from './names.js';

/** A root, with what the names on the way down to it say. */
export interface Neighbour {
  readonly root: Folder;
  readonly position: number;
  /** Its own plain name. */
  readonly name: string;
  readonly stages: readonly string[];
  /** The plain names that can tell it from other roots, each with how much it counts when a file mentions it. */
  readonly weights: ReadonlyMap<string, number>;
}

/**
 * The roots below one folder that may take a variable file from it. They are indexed by name and by variable, so that a
 * file is held only against the few roots that it has most in common with, and not against all.
 */
export class Neighbourhood {
  readonly hasBackend: boolean;
  readonly byName = new Map<string, Neighbour[]>();
  readonly byVariable = new Map<string, Neighbour[]>();
  readonly #byPart = new Map<string, Neighbour[]>();
  readonly #greatestWeights = new Map<string, number>();

  constructor(home: string, roots: readonly Folder[]) {
    this.hasBackend = roots.some((root) => root.has('backend'));
    for (const [position, root] of roots.entries()) {
      const names = namesBelow(home, root.directory).map(plain);
      const weights = new Map<string, number>();
      for (const name of names) if (!mayBeBase(name)) weights.set(name, (weights.get(name) ?? 0) + name.length);
      const neighbour = { root, position, name: names.at(-1) ?? '', stages: names.filter(isStage), weights };
      append(this.byName, neighbour.name, neighbour);
      for (const variable of root.variables) append(this.byVariable, variable, neighbour);
      for (const [part, weight] of weights) {
        append(this.#byPart, part, neighbour);
        this.#greatestWeights.set(part, Math.max(weight, this.#greatestWeights.get(part) ?? 0));
      }
    }
  }

  /**
   * Of the roots that suit, those whose paths have the most in common with what a file's path mentions. Rare names are tried
   * first, and the search ends when the others together could not do as well. If no path has anything in common, they are
   * all equal, and `every` has to list them.
   */
  closest(
    mentioned: ReadonlySet<string>,
    suits: (neighbour: Neighbour) => boolean,
    every: () => Neighbour[],
  ): Folder[] {
    const parts = [...mentioned]
      .map((part) => ({ holders: this.#byPart.get(part) ?? [], weight: this.#greatestWeights.get(part) ?? 0 }))
      .sort((a, b) => a.holders.length - b.holders.length);
    let reachable = parts.reduce((sum, { weight }) => sum + weight, 0);
    let best = 0;
    let found: Neighbour[] = [];
    for (const { holders, weight } of parts) {
      if (best > reachable) break;
      for (const neighbour of holders) {
        const score = [...neighbour.weights].reduce((sum, [part, own]) => (mentioned.has(part) ? sum + own : sum), 0);
        if (score < best || !suits(neighbour)) continue;
        if (score > best) [best, found] = [score, []];
        found.push(neighbour);
      }
      reachable -= weight;
    }
    const distinct = best > 0 ? [...new Set(found)] : [...new Set(every())].filter(suits);
    return distinct.sort((a, b) => a.position - b.position).map(({ root }) => root);
  }
}
