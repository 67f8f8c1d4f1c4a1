import type { Module } from '../config/index.js';
import {
  callStep,
  EMPTY_STATE,
  hasUnreadPart,
  instanceStep,
  type InstanceChange,
  type Instances,
  type KnownState,
  type Plan,
  type PlannedProvider,
  type PlannedTree,
  type StateGap,
  type StoredObject,
  type StoredProvider,
} from '../plan/index.js';
import { settled, UNKNOWN } from '../values/index.js';
import { asApplied, identityOfNew } from './existing-values.js';

/** What exists once a plan is carried out. The plan should be one that `applies`, or its data sources stay unread. */
export function stateAfter(plan: Plan): KnownState {
  const outputs = plan.outputs.flatMap(({ name, after }) =>
    after && after.kind !== 'null' ? [[name, asApplied(after, { address: `output.${name}` })] as const] : [],
  );
  return {
    serial: (plan.state === 'unknown' ? EMPTY_STATE : plan.state).serial + 1,
    objects: plan.changes.flatMap((change) => objectAfter(change, plan) ?? []),
    outputs: new Map(outputs),
    gaps: gapsIn(plan),
  };
}

function objectAfter(
  { action, instance, stored, after }: InstanceChange,
  { state, dialect }: Plan,
): StoredObject | undefined {
  if (!instance || !after || instance.resource.mode !== 'managed') return undefined;
  const { address, resource, schema, provider, certain, openCounts, createsBeforeDestroy } = instance;
  const kept = action === 'replace' ? undefined : stored;
  const identity = kept?.identity ?? identityOfNew(instance, state);
  return {
    ...{ address, type: resource.type, identity, schema, certain, openCounts, createsBeforeDestroy },
    value: settled(instance.value),
    arguments: asApplied(after.arguments, identity),
    skipsDestroy: dialect.storesDestroySetting && resource.destroys === false,
    isComplete: kept?.isComplete ?? !instance.isOneOfMany,
    provider: provider && storedProvider(provider),
  };
}

export function storedProvider({ provider: { address }, config, block, module }: PlannedProvider): StoredProvider {
  return { address, config: settled(config), declaration: block && { module, alias: block.alias } };
}

/** The modules and blocks of which a plan does not know the objects. */
export function gapsIn({ modules }: PlannedTree): StateGap[] {
  return modules.flatMap(({ address, node, resources, calls }) => {
    const isLost = ({ known, byKey }: Instances<unknown>): boolean => !known && byKey.size === 0;
    return [
      ...(hasSyntaxErrors(node.module) || hasUnreadPart(node.module)
        ? [{ address, isUnreadPart: !hasSyntaxErrors(node.module) }]
        : []),
      ...[...resources].flatMap(([name, each]) =>
        isLost(each) ? { address: [...address, instanceStep(name, undefined)] } : [],
      ),
      ...[...calls].flatMap(([name, each]) => {
        const call = node.children.has(name) ? undefined : settled(each.source ?? UNKNOWN);
        return isLost(each) ? { address: [...address, callStep(name)], call } : [];
      }),
    ];
  });
}

function hasSyntaxErrors({ files }: Module): boolean {
  return files.some((file) => file.hasSyntaxErrors);
}
