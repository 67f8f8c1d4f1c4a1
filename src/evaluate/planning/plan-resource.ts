import type { ResourceSchemas, ResourceVertex } from '../../graph/index.js';
import { describeAddress, type InstanceDraft, type InstanceKey, type PlannedInstance } from '../../plan/index.js';
import { standingFor, UNKNOWN, type Value } from '../../values/index.js';
import { collect } from '../scope/expansion.js';
import { failedValue } from '../scope/failure.js';
import type { Frame } from '../scope/frame.js';
import type { DecodedBody } from '../scope/visit.js';
import { checkCondition } from '../vertices/conditions.js';
import { checkDependsOnItself } from '../vertices/depends-on.js';
import { checkEmptyConfiguration } from '../vertices/empty-configuration.js';
import { readReplacementTrigger } from '../vertices/replace-triggered-by.js';
import { configure, expandResource } from '../vertices/resource.js';
import { planCreation, reportObjection, type Creation } from './creation.js';
import { describeInstance } from './describe-instance.js';
import { whateverTheState } from './planned-value.js';
import { withSchemaMarks } from './schema-marks.js';
import { awaitedInstances, isImportTarget } from './timing.js';

interface Drafted {
  readonly frame: Frame;
  readonly draft: InstanceDraft;
  /** Undefined when the arguments have errors or no schema, or were not evaluated. */
  readonly body: DecodedBody | undefined;
  readonly preconditionsHeld: boolean;
}

/** Decodes each instance's arguments, waits for the planner, and then checks the postconditions. */
export function planResource(outer: Frame, vertex: ResourceVertex): void {
  const { resource, schemas } = vertex;
  if (!schemas) return;
  if (schemas.provider && vertex.configuredBy === 'implied') {
    checkEmptyConfiguration(outer, schemas.provider, resource.header);
  }
  const { expansion, instances: frames } = expandResource(outer, vertex);
  if (frames.length > 1) checkDependsOnItself(outer, resource);
  const drafts = frames.map(({ frame, key }) => draftInstance(frame, vertex, schemas, key));
  outer.after(
    () => Promise.all(drafts.map(async (each) => ({ ...each, ...(await planInstance(each, vertex)) }))),
    (results) => {
      const instances = new Map<InstanceKey, PlannedInstance>();
      for (const { frame, draft, body, preconditionsHeld, value, objection } of results) {
        if (body && objection) reportObjection(frame, body, objection);
        instances.set(draft.address.key, { ...draft, value });
        for (const rule of preconditionsHeld ? resource.postconditions : []) {
          checkCondition(frame.within({ self: { vertex, value } }), rule, 'resource postcondition');
        }
      }
      const value = collect(
        expansion,
        results.map((each) => each.value),
      );
      outer.visit.keep(() => outer.module.resources.set(resource.address, { expansion, instances, value }));
    },
  );
}

function draftInstance(frame: Frame, vertex: ResourceVertex, schemas: ResourceSchemas, key: InstanceKey): Drafted {
  const { resource } = vertex;
  // A precondition guards the arguments, which may well fail to evaluate where it does not hold.
  const held = resource.preconditions.map((rule) => checkCondition(frame, rule, 'resource precondition'));
  const preconditionsHeld = !held.includes(false);
  const triggers = preconditionsHeld
    ? resource.replaceTriggeredBy.map((entry) => readReplacementTrigger(frame, entry))
    : [];
  const { config, body } = preconditionsHeld
    ? configure(frame, resource, schemas)
    : { config: failedValue(frame, schemas.layout) };
  const draft = {
    ...describeInstance(frame, vertex, key, config),
    isImported: isImportTarget(frame.walk, vertex),
    triggers,
    waitsFor: () => awaitedInstances(frame, vertex),
  };
  return { frame, draft, body, preconditionsHeld };
}

async function planInstance({ frame, draft, body }: Drafted, vertex: ResourceVertex): Promise<Creation> {
  const { dialect, inputs } = frame.walk;
  let objection: Creation['objection'];
  const create = async (): Promise<Value> => {
    const creation = body && (await planCreation(frame, vertex, draft, body));
    objection = creation?.objection;
    return creation?.value ?? UNKNOWN;
  };
  const planned = inputs.planner ? await inputs.planner(draft, { create }) : await create();
  const read = inputs.planner || inputs.emptyState ? planned : whateverTheState(planned, draft);
  const named = standingFor(read, { kind: 'attribute', address: describeAddress(draft.address), path: [] });
  return { value: body ? withSchemaMarks(named, vertex, dialect) : named, objection };
}
