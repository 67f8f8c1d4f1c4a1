import { attributedTo, identityOfNew, type ChangePlanner, type InstanceDraft } from '../../changes/index.js';
import type { ResourceSchemas, ResourceVertex } from '../../graph/index.js';
import type { InstanceKey, PlannedInstance } from '../../plan/index.js';
import { isMapping, UNKNOWN, type Value } from '../../values/index.js';
import type { Expansion } from '../scope/context.js';
import { collect } from '../scope/expansion.js';
import { failedValue } from '../scope/failure.js';
import type { Frame } from '../scope/frame.js';
import type { DecodedBody } from '../scope/visit.js';
import { checkCondition } from '../vertices/conditions.js';
import { checkDependsOnItself } from '../vertices/depends-on.js';
import { checkEmptyConfiguration } from '../vertices/empty-configuration.js';
import { readPreventDestroy } from '../vertices/prevent-destroy.js';
import { readReplacementTrigger } from '../vertices/replace-triggered-by.js';
import { configure, expandResource } from '../vertices/resource.js';
import { planCreation, reportObjection, type Creation } from './creation.js';
import { describeInstance } from './describe-instance.js';
import { valueFromSchema, whateverTheState } from './planned-value.js';
import { withSchemaMarks } from './schema-marks.js';
import { awaitedInstances, isImportTarget } from './timing.js';

interface Drafted {
  readonly frame: Frame;
  readonly key: InstanceKey;
  readonly draft: InstanceDraft;
  /** Undefined when the arguments have errors or no schema, or were not evaluated. */
  readonly body: DecodedBody | undefined;
  readonly preconditionsHeld: boolean;
  /** What the provider said against creating it, once it has been asked. */
  objection?: Creation['objection'];
}

/** Decodes each instance's arguments, waits for the planner, and then checks the postconditions. */
export function planResource(
  outer: Frame,
  vertex: ResourceVertex,
  planner: ChangePlanner,
  createsBeforeDestroy: boolean,
): void {
  const { resource, schemas } = vertex;
  if (!schemas) return;
  if (schemas.provider && vertex.configuredBy === 'implied') {
    checkEmptyConfiguration(outer, schemas.provider, resource.header);
  }
  const { expansion, instances: frames } = expandResource(outer, vertex);
  if (frames.length > 1) checkDependsOnItself(outer, resource);
  const preventsDestroy = readPreventDestroy(outer, resource, frames.length > 0);
  const block = { vertex, schemas, expansion, createsBeforeDestroy };
  const drafts = frames.map(({ frame, key }) => draftInstance(frame, key, block));
  outer.after(
    () => Promise.all(drafts.map((each) => planInstance(each, vertex, planner))),
    (values) => {
      const instances = new Map<InstanceKey, PlannedInstance>();
      for (const [at, { frame, key, draft, body, preconditionsHeld, objection }] of drafts.entries()) {
        const value = values[at] ?? UNKNOWN;
        if (body && objection) reportObjection(frame, body, objection);
        instances.set(key, { ...draft, value });
        for (const rule of preconditionsHeld ? resource.postconditions : []) {
          checkCondition(frame.within({ self: { vertex, value } }), rule, 'resource postcondition');
        }
      }
      const value = collect(expansion, values);
      outer.visit.keep(() =>
        outer.module.resources.set(resource.address, { expansion, instances, value, preventsDestroy }),
      );
    },
  );
}

interface ExpandedBlock {
  readonly vertex: ResourceVertex;
  readonly schemas: ResourceSchemas;
  readonly expansion: Expansion;
  readonly createsBeforeDestroy: boolean;
}

function draftInstance(frame: Frame, key: InstanceKey, block: ExpandedBlock): Drafted {
  const { vertex, schemas, expansion, createsBeforeDestroy } = block;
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
  const described = describeInstance(frame, vertex, expansion, key, config);
  const draft: InstanceDraft = {
    ...described,
    ...frame.walk.inputs.harness?.handlingOf(described),
    createsBeforeDestroy,
    isImported: isImportTarget(frame.walk, vertex),
    triggers,
    waitsFor: () => awaitedInstances(frame, vertex),
    async create() {
      if (!body) return isMapping(config) ? valueFromSchema(vertex, config, true, true) : UNKNOWN;
      const provider = draft.provider?.provider ?? body.provider;
      const { value, objection } = await planCreation(frame, vertex, draft, { ...body, provider });
      drafted.objection = objection;
      return value;
    },
  };
  const drafted: Drafted = { frame, key, draft, body, preconditionsHeld };
  return drafted;
}

async function planInstance({ frame, draft }: Drafted, vertex: ResourceVertex, planner: ChangePlanner): Promise<Value> {
  const { dialect, inputs, state } = frame.walk;
  const planned = await planner.valueOf(draft);
  const completed = draft.resource.mode === 'data' ? (inputs.completeData?.(draft, planned) ?? planned) : planned;
  const read = state === 'unknown' ? whateverTheState(completed, draft) : completed;
  const named = attributedTo(read, identityOfNew(draft, state));
  return isMapping(draft.config) ? withSchemaMarks(named, vertex, dialect) : named;
}
