import type { ModuleNode, Move, Target } from '../../config/index.js';
import { moduleOfTarget, stronglyConnected } from '../../graph/index.js';
import { evaluateConstant, type Expression } from '../../hcl/index.js';
import { describeKey, type InstanceKey } from '../../plan/index.js';
import { missingImportInstance } from '../messages/imports.js';
import * as messages from '../messages/moves.js';
import { keyFrom } from '../scope/expansion.js';
import { Frame } from '../scope/frame.js';
import type { ModuleInstance } from '../scope/module-instance.js';
import type { Walk } from '../scope/walk.js';

/** One side of a `moved` block, with its keys worked out. */
interface Endpoint {
  readonly target: Target;
  readonly keys: readonly InstanceKey[];
  readonly address: string;
}

export function checkImportedInstances(walk: Walk): void {
  for (const { frame, target, keys } of walk.imported) {
    if (exists(frame.module, target, keys, true) === false) {
      frame.report(missingImportInstance(addressOf(target, keys), target));
    }
  }
}

export function checkMoves(walk: Walk): void {
  const moves = walk.graph.nodes.flatMap((node) =>
    node.module.moves.flatMap((move) =>
      framesIn(walk, node, 'moved').map((frame) => {
        return { frame, move, from: endpointOf(frame, move.from), to: endpointOf(frame, move.to) };
      }),
    ),
  );
  checkAmbiguity(moves);
  checkCycles(moves);
  for (const { frame, move, from, to } of moves) {
    const ofInstance = from.keys.at(-1) !== undefined || to.keys.at(-1) !== undefined;
    if (from.address === to.address) frame.report(messages.redundantMove(move));
    else if (exists(frame.module, from.target, from.keys, ofInstance)) {
      frame.report(messages.movedStillExists(from.address, move));
    }
  }
}

export function checkRemovals(walk: Walk): void {
  for (const node of walk.graph.nodes) {
    for (const removal of node.module.removals) {
      const { from } = removal;
      const holder = moduleOfTarget(
        node,
        from.resource ? from : { ...from, modules: from.modules.slice(0, -1) },
      )?.module;
      const declared = from.resource
        ? holder?.resources.get(from.resource.address)
        : holder?.calls.get(from.modules.at(-1)?.name ?? '');
      if (!declared) continue;
      for (const frame of framesIn(walk, node, 'removed')) {
        frame.report(messages.removedStillExists(removal, declared.header));
      }
    }
  }
}

function framesIn(walk: Walk, node: ModuleNode, name: string): Frame[] {
  return walk.instancesOf(node).map((module) => Frame.of(walk, module, name));
}

interface MoveInInstance {
  readonly frame: Frame;
  readonly move: Move;
  readonly from: Endpoint;
  readonly to: Endpoint;
}

function checkAmbiguity(moves: readonly MoveInInstance[]): void {
  for (const [side, other] of [
    ['from', 'to'],
    ['to', 'from'],
  ] as const) {
    const seen = new Map<string, MoveInInstance>();
    for (const move of moves) {
      const earlier = seen.get(move[side].address);
      if (!earlier) seen.set(move[side].address, move);
      else if (earlier[other].address !== move[other].address) {
        move.frame.report(messages.ambiguousMove(side, move[side].address, move.move, earlier.move));
      }
    }
  }
}

function checkCycles(moves: readonly MoveInInstance[]): void {
  const bySource = new Map(moves.map((move) => [move.from.address, move]));
  const next = ({ to }: MoveInInstance): MoveInInstance[] => [bySource.get(to.address) ?? []].flat();
  for (const [first, ...others] of stronglyConnected(moves, next)) {
    const rest = others.map(({ move }) => move);
    if (first && rest.length > 0) first.frame.report(messages.cyclicMoves(first.move, rest));
  }
}

function endpointOf({ module }: Frame, target: Target): Endpoint {
  const constant = (key: Expression | undefined): InstanceKey => keyFrom(key && evaluateConstant(key, []));
  const keys = [...target.modules, ...(target.resource ? [target.resource] : [])].map(({ key }) => constant(key));
  return { target, keys, address: module.addressOf(addressOf(target, keys)) };
}

function addressOf({ modules, resource }: Target, keys: readonly InstanceKey[]): string {
  const names = [...modules.map(({ name }) => `module.${name}`), ...(resource ? [resource.address] : [])];
  return names.map((name, index) => name + describeKey(keys[index])).join('.');
}

/** Whether the target is there: that very instance, or else its block. Undefined when an expansion on the way is unknown. */
function exists(
  start: ModuleInstance,
  target: Target,
  keys: readonly InstanceKey[],
  ofInstance: boolean,
): boolean | undefined {
  let module = start;
  for (const [index, { name }] of target.modules.entries()) {
    if (!module.node.module.calls.has(name)) return false;
    if (index === keys.length - 1 && !ofInstance) return true;
    const call = module.calls.get(name);
    if (!call?.expansion.known || !module.node.children.has(name)) return undefined;
    const instance = call.instances.get(keys[index]);
    if (!instance) return false;
    module = instance;
  }
  if (!target.resource) return true;
  if (!module.node.module.resources.has(target.resource.address)) return false;
  const expansion = module.resources.get(target.resource.address)?.expansion;
  if (!ofInstance) return true;
  return expansion?.known ? expansion.members.some(({ key }) => key === keys.at(-1)) : undefined;
}
