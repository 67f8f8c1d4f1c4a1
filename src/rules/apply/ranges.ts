import { parseNetwork, type Network } from '../../functions/index.js';
import type { Argument } from './argument.js';
import type { CloudObject } from './cloud-object.js';
import { byType, rowsOf } from './clouds.js';
import { namesIn, type AddressRanges } from './tables.js';

export interface PlacedRange {
  readonly object: CloudObject;
  readonly role: AddressRanges['role'];
  readonly argument: Argument;
  /** The key of its network. */
  readonly network: string | undefined;
  /** Undefined when it is not known, or is left to the cloud. */
  readonly range: Network | undefined;
}

export interface Subnet extends PlacedRange {
  readonly network: string;
  readonly range: Network;
}

const rangeRowsOf = byType(rowsOf('ranges'), ({ type }) => type);

/** The IPv4 ranges of the objects. IPv6 ones are nearly always assigned by the cloud. */
export function rangesOf(objects: readonly CloudObject[]): PlacedRange[] {
  return objects.flatMap((object) =>
    rangeRowsOf(object).flatMap((row) => {
      const network = row.networkOf(object);
      return namesIn(row.ranges)
        .flatMap((pattern) => object.arguments.all(pattern))
        .filter(({ known }) => !known?.includes(':'))
        .map((argument) => ({ object, role: row.role, argument, network, range: parseNetwork(argument.known ?? '') }));
    }),
  );
}

/** The subnets that a real plan is sure to have, and whose range and network are known. */
export function subnetsAmong(ranges: readonly PlacedRange[]): Subnet[] {
  return ranges.filter(
    (each): each is Subnet =>
      each.role === 'subnet' && each.object.instance.certain && each.network !== undefined && each.range !== undefined,
  );
}
