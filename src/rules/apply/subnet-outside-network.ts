import { groupBy, listOf } from '../../diagnostics/index.js';
import type { Network } from '../../functions/index.js';
import type { Plan } from '../../plan/index.js';
import { defineRule } from '../rule.js';
import { Inventory } from './cloud-object.js';
import { rangesOf, subnetsAmong, type PlacedRange } from './ranges.js';

const MOST_RANGES_SHOWN = 5;

/** The cloud refuses a subnet whose range lies outside its network. */
export const subnetOutsideNetwork = defineRule({
  code: 'subnet-outside-network',
  topic: 'What apply rejects',
  meaning: "A subnet's range is not within any range of its network; move it inside, or add a range to the network.",
  reads: 'plan',
  stage: 'apply',
  severity: 'warning',
  check(plan, report) {
    const ranges = rangesOf(Inventory.of(plan).managed);
    const networks = fullyKnownNetworks(plan, ranges);
    for (const { object, argument, network, range } of subnetsAmong(ranges)) {
      const { parts = [], blocks } = networks.get(network) ?? {};
      const owner = parts.find(({ role }) => role === 'network');
      if (!owner || !blocks || isCovered(range, blocks)) continue;
      const shown = parts.slice(0, MOST_RANGES_SHOWN).map((part) => part.argument.shownOr('a hidden range'));
      const has = listOf(parts.length > MOST_RANGES_SHOWN ? [...shown, 'more'] : shown);
      const detail = `${argument.shownOr('This range')} is not within ${owner.object.address}, which has ${has}.`;
      const related = owner.object.placesOf(owner.argument, "The network's range");
      report(object.violation(argument, 'Subnet outside its network', detail, related));
    }
  },
});

interface KnownNetwork {
  readonly parts: readonly PlacedRange[];
  /** Its ranges, by `blockKey`. */
  readonly blocks: ReadonlySet<string>;
}

function fullyKnownNetworks({ modules }: Plan, ranges: readonly PlacedRange[]): Map<string, KnownNetwork> {
  const parts = ranges.filter(({ role }) => role !== 'subnet');
  const declared = new Set(parts.filter(({ role }) => role === 'network').map(({ network }) => network));
  // Any network may get a range from a module that we do not have, or from an extension whose network we cannot tell.
  const hasUnseenModule = modules.some(({ calls }) =>
    [...calls.values()].some(({ known, byKey }) => !known && byKey.size === 0),
  );
  if (hasUnseenModule || parts.some(({ role, network }) => role === 'extension' && !declared.has(network))) {
    return new Map();
  }
  const networks = new Map<string, KnownNetwork>();
  for (const [key, own] of groupBy(parts, ({ network }) => network ?? '')) {
    const known = own.flatMap(({ range }) => range ?? []);
    if (known.length < own.length) continue;
    networks.set(key, { parts: own, blocks: new Set(known.map((range) => blockKey(range, range.prefixLength))) });
  }
  return networks;
}

/** Looks up each block around the range, so that the work does not grow with the network's ranges. */
function isCovered(range: Network, blocks: ReadonlySet<string>): boolean {
  for (let length = 0; length <= range.prefixLength; length++) {
    if (blocks.has(blockKey(range, length))) return true;
  }
  return false;
}

/** Names the block with this prefix length in which the range starts. */
function blockKey({ base, bits }: Network, prefixLength: number): string {
  return `${base >> BigInt(bits - prefixLength)}/${prefixLength}`;
}
