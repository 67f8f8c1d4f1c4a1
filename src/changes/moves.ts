import type { Dialect, ModuleNode } from '../config/index.js';
import { groupBy } from '../diagnostics/index.js';
import {
  addressOfTarget,
  blockAt,
  callStep,
  describeBlock,
  describeKey,
  type Address,
  type AddressStep,
} from '../plan/index.js';

/** A `moved` block, with its addresses from the root. */
interface Statement {
  /** How many steps lead to the module that holds it. It applies in every instance of that module. */
  readonly depth: number;
  readonly from: Address;
  readonly to: Address;
  /** With no key at either end, a block moves with all its instances. */
  readonly isWhole: boolean;
}

/** Where the head's `moved` and `removed` blocks take the objects of the state. */
export class Moves {
  readonly root: ModuleNode;
  readonly #movesModules: boolean;
  readonly #bySource: ReadonlyMap<string, Statement[]>;
  readonly #mentionedBlocks: ReadonlySet<string>;
  /** By the address of a `removed` block: whether it destroys. */
  readonly #removals = new Map<string, boolean>();

  constructor(root: ModuleNode, { movesModulesImplicitly }: Pick<Dialect, 'movesModulesImplicitly'>) {
    const statements: Statement[] = [];
    const queue = [{ node: root, holder: [] as Address }];
    for (const { node, holder } of queue) {
      for (const move of node.module.moves) {
        const [from, to] = [
          [...holder, ...addressOfTarget(move.from)],
          [...holder, ...addressOfTarget(move.to)],
        ];
        const isWhole = from.at(-1)?.key === undefined && to.at(-1)?.key === undefined;
        statements.push({ depth: holder.length, from, to, isWhole });
      }
      for (const { from, destroys } of node.module.removals) {
        this.#removals.set(describeBlock([...holder, ...addressOfTarget(from)]), destroys);
      }
      for (const [name, child] of node.children) {
        queue.push({ node: child, holder: [...holder, callStep(name)] });
      }
    }
    this.root = root;
    this.#movesModules = movesModulesImplicitly;
    this.#bySource = groupBy(statements, ({ from, isWhole }) => sourceKey(from, isWhole));
    this.#mentionedBlocks = new Set(statements.flatMap(({ from, to }) => [describeBlock(from), describeBlock(to)]));
  }

  /** Follows the chain of `moved` blocks from an address. Each is used once, so that a cycle ends. */
  declared(start: Address): Address {
    const used = new Set<Statement>();
    let steps = start;
    for (let next = this.#next(steps, used); next; next = this.#next(steps, used)) {
      used.add(next);
      steps = apply(next, steps);
    }
    return steps;
  }

  /**
   * Adding `count` to a resource moves its object to `[0]`, and taking it away moves it back, unless a block says more.
   * Some releases do the same for a module.
   */
  implied(address: Address): Address {
    const moved = address.map((step, at) => {
      const start = address.slice(0, at + 1);
      const isMovable = !step.isUncounted && (this.#movesModules || at === address.length - 1);
      const block =
        isMovable && !this.#mentionedBlocks.has(describeBlock(start)) ? blockAt(this.root, start) : undefined;
      if (!block) return step;
      const kind = block.repetition?.kind;
      if (kind === 'count' && step.key === undefined) return { ...step, key: 0 };
      return (kind === undefined || kind === 'enabled') && step.key === 0 ? { ...step, key: undefined } : step;
    });
    return moved.every((step, at) => step === address[at]) ? address : moved;
  }

  /** Whether a `removed` block takes the object out of the state and leaves it standing. Undefined when none names it. */
  forgets(steps: Address): boolean | undefined {
    const verdicts = steps.flatMap((_, at) => this.#removals.get(describeBlock(steps.slice(0, at + 1))) ?? []);
    return verdicts.length > 0 ? verdicts.includes(false) : undefined;
  }

  /** What is inside a module moves before the module does, and one instance before its block. */
  #next(steps: Address, used: ReadonlySet<Statement>): Statement | undefined {
    for (let length = steps.length; length > 0; length--) {
      const start = steps.slice(0, length);
      const candidates = [false, true].flatMap((isWhole) => this.#bySource.get(sourceKey(start, isWhole)) ?? []);
      const found = candidates.find((statement) => !used.has(statement) && selects(statement, start));
      if (found) return found;
    }
    return undefined;
  }
}

function sourceKey(steps: Address, isWhole: boolean): string {
  return describeBlock(steps) + (isWhole ? '[*]' : describeKey(steps.at(-1)?.key));
}

function selects({ depth, from, isWhole }: Statement, steps: Address): boolean {
  const keyed = steps.slice(depth, isWhole ? -1 : undefined);
  return keyed.every((step, at) => !step.isUncounted && step.key === from[depth + at]?.key);
}

function apply({ depth, from, to, isWhole }: Statement, steps: Address): Address {
  const moved = steps[from.length - 1];
  const keepingKey = (step: AddressStep, at: number): AddressStep =>
    isWhole && moved && at === to.length - 1 ? { ...moved, name: step.name } : step;
  return [...steps.slice(0, depth), ...to.map(keepingKey).slice(depth), ...steps.slice(from.length)];
}
