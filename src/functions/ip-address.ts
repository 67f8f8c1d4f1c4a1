import { ipaddr } from './libraries.js';

/** A range of addresses. A single address is a network whose prefix is all of its bits. */
export interface Network {
  /** The first address. */
  readonly base: bigint;
  readonly prefixLength: number;
  /** 32 for IPv4, 128 for IPv6. */
  readonly bits: number;
}

export const IPV4_BITS = 32;
const IPV6_BITS = 128;
const IPV4_IN_IPV6 = 0xffffn;

function joinDigits(digits: readonly number[], bitsEach: bigint): bigint {
  return digits.reduce((total, digit) => (total << bitsEach) + BigInt(digit), 0n);
}

function splitDigits(address: bigint, count: number, bitsEach: number): number[] {
  const digitAt = (place: number): number => Number(BigInt.asUintN(bitsEach, address >> BigInt(place * bitsEach)));
  return Array.from({ length: count }, (_, index) => digitAt(count - 1 - index));
}

/** Always four decimal numbers, even with leading zeros, where ipaddr.js would read octal. */
function parseIpv4(text: string): bigint | undefined {
  const octets = /^\d+\.\d+\.\d+\.\d+$/.test(text) ? text.split('.').map(Number) : undefined;
  return octets?.every((octet) => octet <= 0xff) ? joinDigits(octets, 8n) : undefined;
}

function parseIpv6(text: string): bigint | undefined {
  const tailStart = text.lastIndexOf(':') + 1;
  const dottedTail = parseIpv4(text.slice(tailStart));
  const groups = (dottedTail === undefined ? text : `${text.slice(0, tailStart)}0:0`).replace(/\b0+\B/g, '');
  const { IPv6 } = ipaddr.module;
  if (!/^[\da-f:]+$/i.test(groups) || !IPv6.isValid(groups)) return undefined;
  return joinDigits(IPv6.parse(groups).parts, 16n) + (dottedTail ?? 0n);
}

export function parseAddress(text: string): Network | undefined {
  const bits = text.includes(':') ? IPV6_BITS : IPV4_BITS;
  const base = bits === IPV4_BITS ? parseIpv4(text) : parseIpv6(text);
  return base === undefined ? undefined : { base, prefixLength: bits, bits };
}

/** Reads CIDR notation. Bits of the address past the prefix are dropped. */
export function parseNetwork(text: string): Network | undefined {
  const [, baseText = '', lengthText] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  const address = parseAddress(baseText);
  if (!address || Number(lengthText) > address.bits) return undefined;
  const network = { ...address, prefixLength: Number(lengthText) };
  return { ...network, base: network.base - (network.base % sizeOf(network)) };
}

export function sizeOf({ prefixLength, bits }: Network): bigint {
  return 1n << BigInt(bits - prefixLength);
}

export function encloses(outer: Network, inner: Network): boolean {
  return outer.base <= inner.base && inner.base + sizeOf(inner) <= outer.base + sizeOf(outer);
}

export function addressText(address: bigint, bits: number): string {
  const isIpv4 = bits === IPV4_BITS || address >> BigInt(IPV4_BITS) === IPV4_IN_IPV6;
  return isIpv4
    ? splitDigits(address, 4, 8).join('.')
    : new ipaddr.module.IPv6(splitDigits(address, 8, 16)).toRFC5952String();
}

export function networkText({ base, prefixLength, bits }: Network): string {
  return `${addressText(base, bits)}/${prefixLength}`;
}
