import type { ResourceSchemas, ResourceVertex } from '../../graph/index.js';
import type { InstanceKey, PlannedInstance } from '../../plan/index.js';
import { UNKNOWN, type Value } from '../../values/index.js';
import { decodeBody } from '../body/decode.js';
import { checkEphemeralArguments, withoutDeprecatedArguments } from '../body/marks.js';
import { unknownResourceType } from '../messages/providers.js';
import { describeInstance } from '../planning/describe-instance.js';
import { plannedValue } from '../planning/planned-value.js';
import { unplannedValue } from '../references/resource-value.js';
import { collect, enter, expand } from '../scope/expansion.js';
import type { Frame } from '../scope/frame.js';
import { checkCondition, evaluateOnly } from './conditions.js';
import { checkDependsOn, checkDependsOnItself } from './depends-on.js';
import { checkIgnoreChanges } from './ignore-changes.js';
import { checkProvisioners } from './provisioners.js';
import { checkReplacementTrigger } from './replace-triggered-by.js';

/** Checks a resource, data source, ephemeral resource or action. */
export function visitResource(outer: Frame, vertex: ResourceVertex): void {
  const { resource, schemas } = vertex;
  if (!schemas) return;
  const frame = resource.check === undefined ? outer : outer.within({ check: resource.check });
  // An ephemeral resource with unknown instances is put off until apply, and is no error.
  const needed = resource.mode === 'ephemeral' ? 'on-apply' : 'on-plan';
  const expansion = expand(frame.within({ configuring: resource }), resource.repetition, needed);
  const frames = expansion.members.map((member) => enter(frame, expansion, member));
  if (!frame.walk.planning) {
    for (const instance of frames) validateResource(instance, vertex, schemas);
    return;
  }
  if (frames.length > 1) checkDependsOnItself(frame, resource);
  const planned = frames.map((instance, at) => planInstance(instance, vertex, schemas, expansion.members[at]?.key));
  const instances = new Map(planned.map((instance) => [instance.address.key, instance]));
  const value = collect(
    expansion,
    planned.map((instance) => instance.value),
  );
  frame.module.resources.set(resource.address, { expansion, instances, value });
}

function validateResource(frame: Frame, vertex: ResourceVertex, schemas: ResourceSchemas): void {
  const { resource } = vertex;
  const { provider, layout, provisioners } = schemas;
  if (provider && !layout.schema) frame.report(unknownResourceType(resource, provider));
  checkDependsOn(frame, resource.dependsOn);
  configure(frame, vertex, schemas);
  checkIgnoreChanges(frame, resource, schemas);
  for (const rule of resource.preconditions) evaluateOnly(frame, rule);
  if (resource.postconditions.length === 0 && provisioners.length === 0) return;
  const self = frame.within({ self: { vertex, value: unplannedValue(frame.walk, vertex, !resource.repetition) } });
  for (const rule of resource.postconditions) evaluateOnly(self, rule);
  checkProvisioners(self, provisioners);
}

function planInstance(
  frame: Frame,
  vertex: ResourceVertex,
  schemas: ResourceSchemas,
  key: InstanceKey,
): PlannedInstance {
  const { resource } = vertex;
  // A precondition guards the arguments, which may well fail to evaluate where it does not hold.
  const held = resource.preconditions.map((rule) => checkCondition(frame, rule, 'resource precondition'));
  if (held.includes(false)) return { ...describeInstance(frame, vertex, key, UNKNOWN), value: UNKNOWN };
  for (const trigger of resource.replaceTriggeredBy) checkReplacementTrigger(frame, trigger);
  const config = configure(frame, vertex, schemas);
  const value = config ? plannedValue(frame, vertex, config) : UNKNOWN;
  for (const rule of resource.postconditions) {
    checkCondition(frame.within({ self: { vertex, value } }), rule, 'resource postcondition');
  }
  return { ...describeInstance(frame, vertex, key, config ?? UNKNOWN), value };
}

/** Decodes the body, and puts it to the provider. Undefined when it has errors or no schema. */
function configure(
  outer: Frame,
  { resource }: ResourceVertex,
  { provider, layout }: ResourceSchemas,
): Value | undefined {
  const { mode, type, header } = resource;
  const frame = outer.within({ configuring: resource });
  const config = withoutDeprecatedArguments(frame, layout, decodeBody(frame, layout, provider));
  if (!provider || !layout.schema || frame.errors > 0) return undefined;
  if (mode !== 'ephemeral') checkEphemeralArguments(frame, layout, config);
  frame.walk.questions.push({ frame, body: { provider, layout, header, mode, type, config } });
  return config;
}
