import { groupBy } from '../../diagnostics/index.js';
import { encloses } from '../../functions/index.js';
import { defineRule, type Violation } from '../rule.js';
import { Inventory } from './cloud-object.js';
import { rangesOf, subnetsAmong, type Subnet } from './ranges.js';

/** The cloud refuses a subnet that shares addresses with another of its network. */
export const overlappingSubnets = defineRule({
  code: 'overlapping-subnets',
  topic: 'What apply rejects',
  meaning: 'Two subnets of one network share addresses; give one of them another range.',
  reads: 'plan',
  stage: 'apply',
  severity: 'warning',
  check(plan, report) {
    const subnets = subnetsAmong(rangesOf(Inventory.of(plan).certain));
    for (const neighbours of groupBy(subnets, ({ network }) => network).values()) {
      // Of two ranges that overlap, one holds the other. In this order it comes right before all that it holds.
      neighbours.sort(({ range: a }, { range: b }) => Number(a.base - b.base) || a.prefixLength - b.prefixLength);
      let outer: Subnet | undefined;
      for (const subnet of neighbours) {
        if (outer && encloses(outer.range, subnet.range)) report(overlap(subnet, outer));
        else outer = subnet;
      }
    }
  },
});

function overlap(inner: Subnet, outer: Subnet): Violation {
  // Showing one range would give away much of the other.
  const isSecret = inner.argument.isSecret || outer.argument.isSecret;
  const name = ({ object, argument }: Subnet): string =>
    `${isSecret ? 'the range' : argument.shownOr('the range')} of ${object.address}`;
  const detail = `In one network, ${name(inner)} overlaps ${name(outer)}, so applying fails on the second.`;
  const related = outer.object.placesOf(outer.argument, 'The other range');
  return inner.object.violation(inner.argument, 'Overlapping subnets', detail, related);
}
