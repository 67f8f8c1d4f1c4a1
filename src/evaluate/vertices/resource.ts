import type { Resource } from '../../config/index.js';
import type { ResourceSchemas, ResourceVertex } from '../../graph/index.js';
import type { InstanceKey } from '../../plan/index.js';
import type { Value } from '../../values/index.js';
import { decodeArguments } from '../body/decode.js';
import { checkEphemeralArguments, withoutDeprecatedArguments } from '../body/marks.js';
import { unknownResourceType } from '../messages/providers.js';
import { unplannedValue } from '../references/resource-value.js';
import type { Expansion } from '../scope/context.js';
import { enter } from '../scope/expansion.js';
import { failedValue } from '../scope/failure.js';
import type { Frame } from '../scope/frame.js';
import type { DecodedBody } from '../scope/visit.js';
import { validateLater } from '../validators.js';
import { evaluateOnly } from './conditions.js';
import { checkDependsOn } from './depends-on.js';
import { checkIgnoreChanges } from './ignore-changes.js';
import { checkListing } from './listing.js';
import { checkProvisioners } from './provisioners.js';

export interface ResourceInstances {
  readonly expansion: Expansion;
  readonly instances: readonly { readonly key: InstanceKey; readonly frame: Frame }[];
}

/** The instances to walk of a resource, data source, ephemeral resource or action. */
export function expandResource(outer: Frame, { resource }: ResourceVertex): ResourceInstances {
  const frame = resource.check === undefined ? outer : outer.within({ check: resource.check });
  // An ephemeral resource with unknown instances is put off until apply, and is no error.
  const needed = resource.mode === 'ephemeral' ? 'on-apply' : 'on-plan';
  const expansion = frame.stage.expand(frame.within({ configuring: resource }), resource.repetition, needed);
  const instances = expansion.members.map((member) => ({ key: member.key, frame: enter(frame, expansion, member) }));
  return { expansion, instances };
}

export function validateResource(outer: Frame, vertex: ResourceVertex): void {
  const { resource, schemas } = vertex;
  if (!schemas) return;
  const { provider, layout, provisioners } = schemas;
  for (const { frame } of expandResource(outer, vertex).instances) {
    if (provider && !layout.schema) frame.report(unknownResourceType(resource, provider));
    checkDependsOn(frame, resource.dependsOn);
    if (resource.listing && !checkListing(frame, resource.listing, layout)) continue;
    configure(frame, resource, schemas);
    checkIgnoreChanges(frame, resource, schemas);
    for (const rule of resource.preconditions) evaluateOnly(frame, rule);
    if (resource.postconditions.length === 0 && provisioners.length === 0) continue;
    const self = frame.within({ self: { vertex, value: unplannedValue(frame.walk, vertex) } });
    for (const rule of resource.postconditions) evaluateOnly(self, rule);
    checkProvisioners(self, provisioners);
  }
}

export interface Configured {
  /** Unknown when it has no schema, and in part or whole when it has errors. */
  readonly config: Value;
  /** Undefined in those cases too. */
  readonly body?: DecodedBody;
}

/** Decodes the body, and leaves it for the provider. */
export function configure(outer: Frame, resource: Resource, { provider, layout }: ResourceSchemas): Configured {
  const { mode, type, header } = resource;
  const frame = outer.within({ configuring: resource });
  const { value, isMisshapen } = decodeArguments(frame, layout, provider);
  const config = withoutDeprecatedArguments(frame, layout, value);
  // Against a state, an argument that fails casts doubt on itself alone.
  if (frame.errors > 0) {
    return { config: isMisshapen || frame.walk.state === 'unknown' ? failedValue(frame, layout) : config };
  }
  if (!provider || !layout.schema) return { config };
  if (mode !== 'ephemeral' && mode !== 'list') checkEphemeralArguments(frame, layout, config);
  const body = { provider, layout, header, mode, type, config };
  validateLater(frame, body);
  return { config, body };
}
