import type { Range } from '../../diagnostics/index.js';
import type { Layout, Vertex } from '../../graph/index.js';
import type { Provider, ValidationRequest } from '../../providers/index.js';
import type { Value } from '../../values/index.js';
import type { WalkDiagnostic, WalkUnchecked } from '../result.js';
import type { Site } from './module-instance.js';

/** A decoded body that waits for its provider's validators. */
export interface BodyToValidate extends Site {
  readonly body: DecodedBody;
}

export interface DecodedBody {
  readonly provider: Provider;
  readonly layout: Layout;
  readonly header: Range;
  readonly mode: ValidationRequest['mode'];
  readonly type: string;
  readonly config: Value;
}

/** Synchronous work on one vertex. */
export type VertexWork = () => void;

/**
 * The work on one vertex, in all instances of its module, and what it found. Work that calls a provider's function
 * before the answer is there is done again, so it changes nothing outside the visit but through `keep`.
 */
export class Visit {
  readonly vertex: Vertex;
  readonly diagnostics: WalkDiagnostic[] = [];
  readonly unchecked: WalkUnchecked[] = [];
  readonly bodies: BodyToValidate[] = [];
  readonly #awaited: Promise<void>[] = [];
  readonly #effects: (() => void)[] = [];
  readonly #requests: (() => Promise<VertexWork>)[] = [];

  constructor(vertex: Vertex) {
    this.vertex = vertex;
  }

  /** Runs `effect` when the work at hand ends, unless it must be done again. */
  keep(effect: () => unknown): void {
    this.#effects.push(effect);
  }

  /** Says that the work at hand lacks an answer. */
  repeatAfter(answered: Promise<void>): void {
    this.#awaited.push(answered);
  }

  /** Like `keep`, for asking something and then doing more work. */
  request(ask: () => Promise<VertexWork>): void {
    this.#requests.push(ask);
  }

  /** Gives the work that must follow, or nothing when the visit is over. */
  attempt(work: VertexWork, instances: { count: number }): Promise<VertexWork> | undefined {
    const before = [this.diagnostics, this.unchecked, this.bodies].map((list) => ({ list, length: list.length }));
    const { count } = instances;
    work();
    const [awaited, effects, requests] = [this.#awaited.splice(0), this.#effects.splice(0), this.#requests.splice(0)];
    if (awaited.length > 0) {
      for (const { list, length } of before) list.length = length;
      instances.count = count;
      return Promise.all(awaited).then(() => work);
    }
    for (const effect of effects) effect();
    if (requests.length === 0) return undefined;
    return Promise.all(requests.map((ask) => ask())).then((sequels) => () => {
      for (const sequel of sequels) sequel();
    });
  }
}
