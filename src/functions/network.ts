import { quote } from '../diagnostics/index.js';
import { absolute, defineFunction, FunctionError, num, types, type Num } from '../values/index.js';
import { LIST_OF_STRINGS, param, stringList, textFunction, wholeNumber } from './arguments.js';
import {
  addressText,
  encloses,
  IPV4_BITS,
  networkText,
  parseAddress,
  parseNetwork,
  sizeOf,
  type Network,
} from './ip-address.js';

function networkIn(prefix: string, argumentIndex?: number): Network {
  const network = parseNetwork(prefix);
  if (!network) {
    throw new FunctionError(`${quote(prefix)} is not a prefix in CIDR notation, such as 10.0.0.0/16`, argumentIndex);
  }
  return network;
}

function integerIn(value: Num, what: string): bigint {
  if (!num.isInteger(value)) throw new FunctionError(`${what} must be a whole number`);
  return num.toBigInt(value);
}

/** The first subnet with `newBits` more bits in its prefix. */
function extended(network: Network, newBits: number, argumentIndex?: number): Network {
  const prefixLength = network.prefixLength + newBits;
  if (prefixLength >= 0 && prefixLength <= network.bits) return { ...network, prefixLength };
  throw new FunctionError(
    `that makes a prefix of ${prefixLength} bits, and an address has ${network.bits}`,
    argumentIndex,
  );
}

export const cidrhost = defineFunction({
  params: [param.string('prefix'), param.number('hostnum')],
  returns: types.string,
  call: (prefix, hostNumber) => {
    const host = integerIn(hostNumber, 'the host number');
    const network = networkIn(prefix);
    const size = sizeOf(network);
    if (host >= size || host < -size) {
      throw new FunctionError(`${prefix} has ${size} addresses, so there is no host ${host}`);
    }
    return addressText(network.base + (host < 0n ? size + host : host), network.bits);
  },
});

export const cidrnetmask = textFunction('prefix', (prefix) => {
  const network = networkIn(prefix);
  if (network.bits !== IPV4_BITS) throw new FunctionError('only an IPv4 network has a netmask');
  return addressText((1n << BigInt(IPV4_BITS)) - sizeOf(network), IPV4_BITS);
});

export const cidrsubnet = defineFunction({
  params: [param.string('prefix'), param.number('newbits'), param.number('netnum')],
  returns: types.string,
  call: (prefix, givenBits, subnetNumber) => {
    const newBits = wholeNumber(givenBits, 'the number of new bits');
    const position = integerIn(subnetNumber, 'the subnet number');
    const subnet = extended(networkIn(prefix), newBits);
    if (newBits >= 0 && absolute(position) >> BigInt(newBits) > 0n) {
      throw new FunctionError(
        `the subnets with ${newBits} more bits are numbered 0 to ${2n ** BigInt(newBits) - 1n}, so there is no ${position}`,
      );
    }
    // Terraform lets a negative subnet number through, and this is the address that it then makes.
    return networkText({ ...subnet, base: absolute(subnet.base | (position * sizeOf(subnet))) });
  },
});

const MOST_NEW_BITS = 32;

export const cidrsubnets = defineFunction({
  params: [param.string('prefix')],
  variadic: param.number('newbits'),
  returns: LIST_OF_STRINGS,
  call: (prefix, extensions) => {
    const network = networkIn(prefix, 0);
    let free = network.base;
    const subnets = extensions.map((extension, index) => {
      const subnet = nextSubnet(network, free, extension, index + 1);
      free = subnet.base + sizeOf(subnet);
      return networkText(subnet);
    });
    return stringList(subnets);
  },
});

function nextSubnet(network: Network, free: bigint, extension: Num, argumentIndex: number): Network {
  const newBits = wholeNumber(extension, 'it', argumentIndex);
  if (newBits < 1 || newBits > MOST_NEW_BITS) {
    throw new FunctionError(`it must be from 1 to ${MOST_NEW_BITS}`, argumentIndex);
  }
  const first = extended(network, newBits, argumentIndex);
  const size = sizeOf(first);
  const subnet = { ...first, base: ((free + size - 1n) / size) * size };
  if (subnet.base === 0n) {
    throw new FunctionError('no subnet can start at the address zero; use cidrsubnet()', argumentIndex);
  }
  if (!encloses(network, subnet)) {
    throw new FunctionError('the subnets before it leave no room for this one', argumentIndex);
  }
  return subnet;
}

export const cidrcontains = defineFunction({
  params: [param.string('containing_prefix'), param.string('contained_ip_or_prefix')],
  returns: types.bool,
  nullable: true,
  call: (prefix, candidate) => {
    const outer = networkIn(prefix);
    const inner = parseAddress(candidate) ?? parseNetwork(candidate);
    if (!inner) throw new FunctionError(`${quote(candidate)} is neither an IP address nor a prefix in CIDR notation`);
    if (inner.bits !== outer.bits) throw new FunctionError('both arguments must be IPv4, or both IPv6');
    return encloses(outer, inner);
  },
});
