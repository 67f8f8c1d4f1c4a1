import type { Repetition, Target } from '../config/index.js';
import type { Expression } from '../hcl/index.js';
import { num } from '../values/index.js';

/** Undefined for the only instance of a block, and for the one that stands for all of an unknown number. */
export type InstanceKey = string | number | undefined;

/** A block, and which of its instances is meant. */
export interface AddressStep {
  /** As its module knows it: `module.network`, `aws_vpc.main`, `data.aws_ami.base`. */
  readonly name: string;
  readonly key: InstanceKey;
  /** It stands for all of an unknown number of instances. */
  readonly isUncounted?: boolean | undefined;
}

/** The way from the root to an instance of a resource or of a module. Empty for the root. */
export type Address = readonly AddressStep[];

const MODULE = 'module.';

/** The step to one instance of a block that is repeated in this way. */
export function instanceStep(name: string, key: InstanceKey, repetition?: Repetition): AddressStep {
  const isKeyed = repetition !== undefined && repetition.kind !== 'enabled';
  return isKeyed && key === undefined ? { name, key, isUncounted: true } : { name, key };
}

export function callStep(callName: string, key?: InstanceKey, repetition?: Repetition): AddressStep {
  return instanceStep(MODULE + callName, key, repetition);
}

/** The name of the call, or undefined for a resource. */
export function callName({ name }: AddressStep): string | undefined {
  return name.startsWith(MODULE) ? name.slice(MODULE.length) : undefined;
}

export function describeKey(key: InstanceKey): string {
  return key === undefined ? '' : `[${JSON.stringify(key)}]`;
}

/** `module.a["x"].aws_vpc.b[*]`. No two addresses have the same text. It may hold private keys. */
export function describeAddress(address: Address): string {
  return address.map(({ name, key, isUncounted }) => name + (isUncounted ? '[*]' : describeKey(key))).join('.');
}

/** The same for all instances of a block. */
export function describeBlock(address: Address): string {
  return address.map(({ name }) => name).join('.');
}

/** Whether two instances of one block may be the same, given that either may stand for many. */
export function mayCoincide(a: Address, b: Address): boolean {
  return a.every((step, at) => step.isUncounted === true || b[at]?.isUncounted === true || step.key === b[at]?.key);
}

/** What a `moved` or `removed` block names, from the module that holds the block. */
export function addressOfTarget({ modules, resource }: Target): Address {
  const calls = modules.map(({ name, key }) => callStep(name, constantKey(key)));
  return resource ? [...calls, instanceStep(resource.address, constantKey(resource.key))] : calls;
}

function constantKey(key: Expression | undefined): InstanceKey {
  const value = key?.kind === 'literal' ? key.value : undefined;
  if (value?.kind === 'number') return num.toFloat(value.value);
  return value?.kind === 'string' ? value.value : undefined;
}
