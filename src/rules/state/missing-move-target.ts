import { outermostRemote, type ModuleNode, type Repetition, type Target } from '../../config/index.js';
import { didYouMean, textOf } from '../../diagnostics/index.js';
import { resolveTarget, type AddressStep } from '../../plan/index.js';
import { defineRule } from '../rule.js';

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
    const nodes = [...new Set(plan.modules.map(({ node }) => node))];
    const departures = new Departures(nodes);
    for (const node of nodes.filter((each) => !outermostRemote(each))) {
      for (const { from, to } of node.module.moves) {
        const flaw = flawOf(node, to, from);
        if (flaw === undefined || departures.leadOnFrom(node, to, from)) continue;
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
function flawOf(start: ModuleNode, to: Target, from: Target): string | undefined {
  const { module: calls, resource } = resolveTarget([], to);
  // With no key at either end, the whole block moves with its instances.
  const isWhole = [to, from].every(({ modules, resource }) => !(resource ?? modules.at(-1))?.key);
  let node = start;
  for (const call of calls) {
    const declared = node.module.calls.get(call.name);
    if (!declared) return undeclared(node, `module.${call.name}`);
    const isLast = !resource && call === calls.at(-1);
    const flaw = declared.broken || (isLast && isWhole) ? undefined : keyFlaw('module.', call, declared.repetition);
    const child = node.children.get(call.name);
    if (flaw !== undefined || !child) return flaw;
    node = child;
  }
  if (!resource) return undefined;
  const declared = node.module.resources.get(resource.name);
  if (!declared) return undeclared(node, resource.name);
  return declared.broken || isWhole ? undefined : keyFlaw('', resource, declared.repetition);
}

function undeclared({ module }: ModuleNode, address: string): string | undefined {
  if (module.mayHaveLost(address.replace(/.*\./, ''))) return undefined;
  const declared = [...module.resources.keys(), ...[...module.calls.keys()].map((name) => `module.${name}`)];
  const advice = didYouMean(address, declared) || ' Correct "to", or delete this block if the object is gone.';
  return `nothing declares ${address}.${advice}`;
}

function keyFlaw(prefix: string, { name, key }: AddressStep, repetition: Repetition | undefined): string | undefined {
  const address = prefix + name;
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
  readonly #sources = new Map<string, Target[]>();
  /** The modules that hold a source. */
  readonly #holders = new Set<string>();

  constructor(nodes: readonly ModuleNode[]) {
    for (const node of nodes) {
      for (const { from } of [...node.module.moves, ...node.module.removals]) {
        const addresses = addressesOnTheWay(node, from);
        const own = addresses.pop() ?? '';
        if (!this.#sources.get(own)?.push(from)) this.#sources.set(own, [from]);
        for (const holder of addresses) this.#holders.add(holder);
      }
    }
  }

  /** Whether another block takes what arrives at `to`, or a part of it, further. */
  leadOnFrom(node: ModuleNode, to: Target, ownSource: Target): boolean {
    const addresses = addressesOnTheWay(node, to);
    const isSource = (address: string): boolean =>
      this.#sources.get(address)?.some((each) => each !== ownSource) ?? false;
    return addresses.some(isSource) || this.#holders.has(addresses.at(-1) ?? '');
  }
}

/** For `module.a.aws_vpc.b`: `module.a`, and itself. Each starts at the root, and has no keys. */
function addressesOnTheWay(node: ModuleNode, { modules, resource }: Target): string[] {
  const steps = [...modules.map(({ name }) => `module.${name}`), ...(resource ? [resource.address] : [])];
  return steps.map((_, at) => [node.address, ...steps.slice(0, at + 1)].filter((step) => step !== '').join('.'));
}
