import type { ModuleNode, Target } from '../config/index.js';
import { groupBy } from '../diagnostics/index.js';
import { describeKey, resolveTarget } from '../plan/index.js';
import { blockOf, callStep, resourceAt, type Step, type Steps } from './address.js';

/** A `moved` block, with its addresses from the root. */
interface Statement {
  /** How many steps lead to the module that holds it. It applies in every instance of that module. */
  readonly depth: number;
  readonly from: Steps;
  readonly to: Steps;
  /** With no key at either end, a block moves with all its instances. */
  readonly isWhole: boolean;
}

/** Where the head's `moved` and `removed` blocks take the objects of the state. */
export class Moves {
  readonly #root: ModuleNode;
  readonly #bySource: ReadonlyMap<string, Statement[]>;
  readonly #mentionedBlocks: ReadonlySet<string>;
  readonly #forgottenBlocks = new Set<string>();

  constructor(root: ModuleNode) {
    const statements: Statement[] = [];
    const queue = [{ node: root, holder: [] as Steps }];
    for (const { node, holder } of queue) {
      for (const move of node.module.moves) {
        const [from, to] = [stepsTo(holder, move.from), stepsTo(holder, move.to)];
        const isWhole = from.at(-1)?.key === undefined && to.at(-1)?.key === undefined;
        statements.push({ depth: holder.length, from, to, isWhole });
      }
      for (const { from, destroys } of node.module.removals) {
        if (!destroys) this.#forgottenBlocks.add(blockOf(stepsTo(holder, from)));
      }
      for (const [name, child] of node.children) {
        queue.push({ node: child, holder: [...holder, callStep({ name, key: undefined })] });
      }
    }
    this.#root = root;
    this.#bySource = groupBy(statements, ({ from, isWhole }) => sourceKey(from, isWhole));
    this.#mentionedBlocks = new Set(statements.flatMap(({ from, to }) => [blockOf(from), blockOf(to)]));
  }

  /** Follows the chain of `moved` blocks from an address. Each is used once, so that a cycle ends. */
  declared(start: Steps): Steps {
    const used = new Set<Statement>();
    let steps = start;
    for (let next = this.#next(steps, used); next; next = this.#next(steps, used)) {
      used.add(next);
      steps = apply(next, steps);
    }
    return steps;
  }

  /** Adding `count` to a resource moves its object to `[0]`, and taking it away moves it back, unless a block says more. */
  implied(steps: Steps): Steps {
    const [last, resource] = [steps.at(-1), resourceAt(this.#root, steps)];
    if (!last || last.isUncounted || !resource || this.#mentionedBlocks.has(blockOf(steps))) return steps;
    const kind = resource.repetition?.kind;
    if (kind === 'count' && last.key === undefined) return steps.with(-1, { ...last, key: 0 });
    const isSingle = kind === undefined || kind === 'enabled';
    return isSingle && last.key === 0 ? steps.with(-1, { ...last, key: undefined }) : steps;
  }

  /** Whether a `removed` block takes the object out of the state and leaves it standing. */
  forgets(steps: Steps): boolean {
    return steps.some((_, at) => this.#forgottenBlocks.has(blockOf(steps.slice(0, at + 1))));
  }

  /** What is inside a module moves before the module does, and one instance before its block. */
  #next(steps: Steps, used: ReadonlySet<Statement>): Statement | undefined {
    for (let length = steps.length; length > 0; length--) {
      const start = steps.slice(0, length);
      const candidates = [false, true].flatMap((isWhole) => this.#bySource.get(sourceKey(start, isWhole)) ?? []);
      const found = candidates.find((statement) => !used.has(statement) && selects(statement, start));
      if (found) return found;
    }
    return undefined;
  }
}

function stepsTo(holder: Steps, target: Target): Steps {
  const { module, resource } = resolveTarget([], target);
  return [...holder, ...module.map(callStep), ...(resource ? [resource] : [])];
}

function sourceKey(steps: Steps, isWhole: boolean): string {
  return blockOf(steps) + (isWhole ? '[*]' : describeKey(steps.at(-1)?.key));
}

function selects({ depth, from, isWhole }: Statement, steps: Steps): boolean {
  const keyed = steps.slice(depth, isWhole ? -1 : undefined);
  return keyed.every((step, at) => !step.isUncounted && step.key === from[depth + at]?.key);
}

function apply({ depth, from, to, isWhole }: Statement, steps: Steps): Steps {
  const moved = steps[from.length - 1];
  const keepingKey = (step: Step, at: number): Step =>
    isWhole && moved && at === to.length - 1 ? { ...moved, name: step.name } : step;
  return [...steps.slice(0, depth), ...to.map(keepingKey).slice(depth), ...steps.slice(from.length)];
}
