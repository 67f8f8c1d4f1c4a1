import type { Move } from '../../config/index.js';
import { textOf, type RelatedPlace } from '../../diagnostics/index.js';
import { stronglyConnected } from '../../graph/index.js';
import { addressOfTarget, describeAddress, type PlannedModule } from '../../plan/index.js';
import { defineRule, type Violation } from '../rule.js';
import { inModule } from './in-module.js';
import { sourceStillExists } from './moves.js';

/** A `moved` block in one instance of its module, with the full address of each end. */
interface PlacedMove {
  readonly module: PlannedModule;
  readonly block: Move;
  readonly from: string;
  readonly to: string;
}

/** A plan refuses `moved` blocks that contradict each other, or that move away what is still declared. */
export const conflictingMove = defineRule({
  code: 'conflicting-move',
  reads: 'plan',
  stage: 'plan',
  severity: 'error',
  check(plan, report) {
    const moves = plan.modules.flatMap((module) =>
      module.node.module.moves.map((block) => {
        const addressOf = (side: 'from' | 'to'): string =>
          describeAddress([...module.address, ...addressOfTarget(block[side])]);
        return { module, block, from: addressOf('from'), to: addressOf('to') };
      }),
    );
    const stale = moves.flatMap((move) => staleness(move) ?? []);
    const ambiguous = [...ambiguities(moves, 'from', 'to'), ...ambiguities(moves, 'to', 'from')];
    for (const violation of [...ambiguous, ...cycles(moves), ...stale]) report(violation);
  },
});

function ambiguities(moves: readonly PlacedMove[], side: 'from' | 'to', other: 'from' | 'to'): Violation[] {
  const firsts = new Map(moves.toReversed().map((move) => [move[side], move]));
  return moves.flatMap((move) => {
    const first = firsts.get(move[side]) ?? move;
    if (first[other] === move[other]) return [];
    const detail = `Another block also moves ${side} ${move[side]}. An object can move ${side} an address only once.`;
    return at(move, 'Ambiguous move statements', detail, [{ message: 'The other block', range: first.block.header }]);
  });
}

function cycles(moves: readonly PlacedMove[]): Violation[] {
  const bySource = new Map(moves.map((move) => [move.from, move]));
  return stronglyConnected(moves, ({ to }) => [bySource.get(to) ?? []].flat()).flatMap(([first, ...others]) => {
    if (!first || others.length === 0) return [];
    const detail = `These moves lead from ${textOf(first.block.from.range)} back to it. Remove the one that is no longer true.`;
    const related = others.map(({ block }) => ({ message: 'This move is part of the cycle', range: block.header }));
    return at(first, 'Cyclic dependency in move statements', detail, related);
  });
}

function staleness(move: PlacedMove): Violation | undefined {
  const { module, block, from, to } = move;
  if (from === to) {
    return at(move, 'Redundant move statement', '"from" and "to" are the same address. Remove this block.');
  }
  if (!sourceStillExists(module, block)) return undefined;
  return at(move, 'Moved object still exists', `${from} is moved away, but is still declared. Remove or rename it.`);
}

function at({ module, block }: PlacedMove, summary: string, detail: string, related: RelatedPlace[] = []): Violation {
  return inModule(module, 'moved', { summary, detail, subject: block.header, related });
}
