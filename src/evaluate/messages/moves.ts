import type { Move, Removal } from '../../config/index.js';
import { error, textOf, type Diagnostic, type Range, type RelatedPlace } from '../../diagnostics/index.js';

function invalid(summary: string, detail: string, subject: Range, related: readonly RelatedPlace[] = []): Diagnostic {
  return error('conflicting-move', summary, detail, subject, { related });
}

export function redundantMove({ header }: Move): Diagnostic {
  return invalid('Redundant move statement', '"from" and "to" are the same address. Remove this block.', header);
}

export function movedStillExists(address: string, { header }: Move): Diagnostic {
  return invalid(
    'Moved object still exists',
    `${address} is moved away, but is still declared. Remove or rename it.`,
    header,
  );
}

export function ambiguousMove(side: 'from' | 'to', address: string, move: Move, earlier: Move): Diagnostic {
  const detail = `Another block also moves ${side} ${address}. An object can move ${side} an address only once.`;
  return invalid('Ambiguous move statements', detail, move.header, [
    { message: 'The other block', range: earlier.header },
  ]);
}

export function cyclicMoves(first: Move, others: readonly Move[]): Diagnostic {
  const detail = `These moves lead from ${textOf(first.from.range)} back to it. Remove the one that is no longer true.`;
  const related = others.map(({ header }) => ({ message: 'This move is part of the cycle', range: header }));
  return invalid('Cyclic dependency in move statements', detail, first.header, related);
}

export function removedStillExists({ from, header }: Removal, declaration: Range): Diagnostic {
  const summary = `Removed ${from.resource ? 'resource' : 'module'} still exists`;
  const detail = `A removed block names ${textOf(from.range)}, but it is still declared. Delete one of the two.`;
  return invalid(summary, detail, declaration, [{ message: 'The removed block', range: header }]);
}
