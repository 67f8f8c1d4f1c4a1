import { outermostRemote, type ModuleNode, type Move, type Repetition, type Target } from '../../config/index.js';
import { didYouMean, groupBy, textOf } from '../../diagnostics/index.js';
import { addressOfTarget, blockAt, nodeAt, type AddressStep } from '../../plan/index.js';
import { defineRule } from '../rule.js';
import { movesWholeBlock, sourceStillExists } from './moves.js';

/** A plan moves an object to any address at all, and then destroys it if nothing declares that address. */
export const missingMoveTarget = defineRule({
  code: 'missing-move-target',
  topic: 'Imports, moves and removals',
  meaning:
    'A `moved` block leads to an address that nothing declares, so a plan destroys what it moves; correct `to`, or delete the block if the object is gone.',
  reads: 'plan',
  stage: 'plan',
  severity: 'warning',
  check(plan, report) {
    const modules = new Map(plan.modules.map((module) => [module.node, module]));
    const departures = new Departures([...modules.keys()]);
    for (const [node, module] of modules) {
      // A folder with nothing but moved blocks is there for people to copy from.
      if (outermostRemote(node) || module.resources.size + module.calls.size === 0) continue;
      for (const move of node.module.moves) {
        const { from, to } = move;
        if (textOf(from.range) === textOf(to.range) || departures.leadOnFrom(node, to, from)) continue;
        // A source that still exists is an error of its own, often with "from" and "to" swapped.
        const flaw = sourceStillExists(module, move) ? undefined : flawOf(node, move);
        if (flaw === undefined) continue;
        report({
          summary: 'Move to an undeclared address',
          detail: `A plan destroys the object that is moved from ${textOf(from.range)}, since ${flaw}`,
          subject: to.range,
        });
      }
    }
  },
});

/** Why no instance can have the address, whatever the variables are. */
function flawOf(start: ModuleNode, move: Move): string | undefined {
  const address = addressOfTarget(move.to);
  for (const [at, step] of address.entries()) {
    const node = nodeAt(start, address.slice(0, at));
    if (!node) return undefined;
    const declared = blockAt(node, [step]);
    if (!declared) return undeclared(node, step.name);
    const isKeyFree = declared.broken || (step === address.at(-1) && movesWholeBlock(move));
    const flaw = isKeyFree ? undefined : keyFlaw(step, declared.repetition);
    if (flaw !== undefined) return flaw;
  }
  return undefined;
}

function undeclared({ module }: ModuleNode, address: string): string | undefined {
  if (module.mayHaveLost(address.replace(/.*\./, ''))) return undefined;
  const declared = [...module.resources.keys(), ...[...module.calls.keys()].map((name) => `module.${name}`)];
  const advice = didYouMean(address, declared) || ' Correct "to", or delete this block if the object is gone.';
  return `nothing declares ${address}.${advice}`;
}

function keyFlaw({ name: address, key }: AddressStep, repetition: Repetition | undefined): string | undefined {
  if (repetition?.kind === 'count') {
    return typeof key === 'number' ? undefined : `${address} sets "count", and so needs a number as its key.`;
  }
  if (repetition?.kind === 'for_each') {
    return typeof key === 'string' ? undefined : `${address} sets "for_each", and so needs a string as its key.`;
  }
  return key === undefined ? undefined : `${address} has one instance, and so takes no key.`;
}

/** What `moved` and `removed` blocks take objects away from. Keys are left out, so that any doubt counts as a chain. */
class Departures {
  /** The sources, by their address. */
  readonly #sources: ReadonlyMap<string | undefined, readonly { readonly from: Target }[]>;
  /** The modules that hold a source. */
  readonly #holders: ReadonlySet<string>;

  constructor(nodes: readonly ModuleNode[]) {
    const sources = nodes.flatMap((node) =>
      [...node.module.moves, ...node.module.removals].map(({ from }) => ({ from, way: addressesOnTheWay(node, from) })),
    );
    this.#sources = groupBy(sources, ({ way }) => way.at(-1));
    this.#holders = new Set(sources.flatMap(({ way }) => way.slice(0, -1)));
  }

  /** Whether another block takes what arrives at `to`, or a part of it, further. */
  leadOnFrom(node: ModuleNode, to: Target, ownSource: Target): boolean {
    const addresses = addressesOnTheWay(node, to);
    const isSource = (address: string): boolean =>
      this.#sources.get(address)?.some(({ from }) => from !== ownSource) ?? false;
    return addresses.some(isSource) || this.#holders.has(addresses.at(-1) ?? '');
  }
}

/** For `module.a.aws_vpc.b`: `module.a`, and itself. Each starts at the root, and has no keys. */
function addressesOnTheWay(node: ModuleNode, target: Target): string[] {
  const steps = addressOfTarget(target).map(({ name }) => name);
  return steps.map((_, at) => [node.address, ...steps.slice(0, at + 1)].filter((step) => step !== '').join('.'));
}
