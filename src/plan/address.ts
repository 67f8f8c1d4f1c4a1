import type { ResourceMode } from '../config/index.js';

/** Undefined for the only instance of a block, and for the one that stands for all of an unknown number. */
export type InstanceKey = string | number | undefined;

/** One step of an address: a block's name, and which of its instances is meant. */
export interface AddressStep {
  readonly name: string;
  readonly key: InstanceKey;
}

/** The calls that lead to an instance of a module. Empty for the root. */
export type ModuleAddress = readonly AddressStep[];

export interface InstanceAddress extends AddressStep {
  readonly module: ModuleAddress;
  readonly mode: ResourceMode;
  readonly type: string;
}

export function describeKey(key: InstanceKey): string {
  return key === undefined ? '' : `[${JSON.stringify(key)}]`;
}

/** `module.a["x"].module.b`, or nothing for the root. */
export function describeModule(module: ModuleAddress): string {
  return module.map(({ name, key }) => `module.${name}${describeKey(key)}`).join('.');
}

/** `module.a["x"].data.aws_ami.b[0]`. */
export function describeAddress({ module, mode, type, name, key }: InstanceAddress): string {
  const steps = [describeModule(module), mode === 'managed' ? '' : mode, type, name + describeKey(key)];
  return steps.filter((step) => step !== '').join('.');
}
