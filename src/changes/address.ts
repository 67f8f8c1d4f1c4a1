import type { ModuleNode, Repetition, Resource } from '../config/index.js';
import { describeKey, type AddressStep, type PlannedInstance } from '../plan/index.js';

/** A module call, named `module.a`, or a resource, named `aws_vpc.b`. Moves treat the two alike. */
export interface Step extends AddressStep {
  /** It stands for all of an unknown number of instances. */
  readonly isUncounted?: boolean | undefined;
}

/** The way from the root to an instance, or to a module. */
export type Steps = readonly Step[];

const MODULE = 'module.';

export function callStep(step: AddressStep): Step {
  return { ...step, name: MODULE + step.name };
}

/** The name of the call, or undefined for a resource. */
export function callName({ name }: Step): string | undefined {
  return name.startsWith(MODULE) ? name.slice(MODULE.length) : undefined;
}

export function stepsOf({ address, resource }: Pick<PlannedInstance, 'address' | 'resource'>, root: ModuleNode): Steps {
  const counted = (step: Step, repetition: Repetition | undefined): Step => {
    const isKeyed = repetition !== undefined && repetition.kind !== 'enabled';
    return isKeyed && step.key === undefined ? { ...step, isUncounted: true } : step;
  };
  let node: ModuleNode | undefined = root;
  const calls = address.module.map((step) => {
    node = node?.children.get(step.name);
    return counted(callStep(step), node?.call?.repetition);
  });
  return [...calls, counted({ name: resource.address, key: address.key }, resource.repetition)];
}

/** The module that the calls among the steps lead to. */
export function nodeAt(root: ModuleNode, steps: Steps): ModuleNode | undefined {
  let node: ModuleNode | undefined = root;
  for (const name of steps.flatMap((step) => callName(step) ?? [])) node = node?.children.get(name);
  return node;
}

export function resourceAt(root: ModuleNode, steps: Steps): Resource | undefined {
  return nodeAt(root, steps)?.module.resources.get(steps.at(-1)?.name ?? '');
}

/** For looking up. It holds private keys, so it is never shown. */
export function idOf(steps: Steps): string {
  return steps.map(({ name, key, isUncounted }) => name + (isUncounted ? '[*]' : JSON.stringify([key]))).join('.');
}

/** The same for all instances of a block. */
export function blockOf(steps: Steps): string {
  return steps.map(({ name }) => name).join('.');
}

export function describeSteps(steps: Steps): string {
  return steps.map((step) => step.name + (step.isUncounted ? '[*]' : describeKey(step.key))).join('.');
}

/** Whether two instances of one block may be the same, given that either may stand for many. */
export function mayCoincide(a: Steps, b: Steps): boolean {
  return a.every((step, at) => step.isUncounted === true || b[at]?.isUncounted === true || step.key === b[at]?.key);
}
