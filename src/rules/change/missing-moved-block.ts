import type { Rename } from '../../comparison/index.js';
import { counted, listOf, type Fix } from '../../diagnostics/index.js';
import { describeAddress } from '../../plan/index.js';
import { dataHeldBy } from '../../providers/index.js';
import { defineRule } from '../rule.js';

const MOST_MOVES_NAMED = 5;

export const missingMovedBlock = defineRule({
  code: 'missing-moved-block',
  topic: 'What a change does',
  meaning:
    'The change gives an object a new address, so a plan destroys it and creates it again; add the suggested `moved` blocks to keep it.',
  reads: 'comparison',
  stage: 'change',
  severity: 'warning',
  check({ renames }, report) {
    for (const rename of renames) {
      const { header, moves, destroyed } = rename;
      const named = moves.slice(0, MOST_MOVES_NAMED).map(({ from, to }) => `from ${from} to ${to}`);
      if (moves.length > named.length) named.push(`${moves.length - named.length} more`);
      const holders = [...new Set(destroyed.filter(dataHeldBy).map(({ type }) => type))];
      const loss = holders.length > 0 ? ` With the old ${listOf(holders)} you lose what it holds.` : '';
      const chained = moves.find(({ joinsChain }) => joinsChain);
      const slip = chained
        ? ` A "moved" block already leads on from ${chained.to}: if that is misspelt, correct it instead.`
        : '';
      const them = destroyed.length === 1 ? 'it' : 'them';
      report({
        summary: 'Renamed without a moved block',
        detail:
          `A plan destroys ${counted(destroyed.length, 'object')} and creates ${them} again under a new address.${loss} ` +
          `To keep ${them}, add ${moves.length === 1 ? 'a "moved" block' : '"moved" blocks'} ${listOf(named)}.${slip}`,
        subject: header,
        instances: destroyed.map(({ address }) => describeAddress(address)),
        // Deployments may need different blocks here.
        identity: moves.map(({ from, to }) => `${from} ${to}`).join(),
        fix: addingBlocks(rename),
      });
    }
  },
});

/** Never automatic: only a person knows that the two are one object. */
function addingBlocks({ header, moves }: Rename): Fix | undefined {
  const { file, start } = header;
  if (file.path.endsWith('.json')) return undefined;
  const blocks = moves.map(({ from, to }) => `moved {\n  from = ${from}\n  to   = ${to}\n}\n\n`).join('');
  const text = file.text.includes('\r\n') ? blocks.replaceAll('\n', '\r\n') : blocks;
  const description = `Add the "moved" ${moves.length === 1 ? 'block' : 'blocks'}`;
  return { description, edits: [{ range: { file, start, end: start }, text }], automatic: false, shape: 'new-blocks' };
}
