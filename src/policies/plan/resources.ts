import type { Range } from '../../diagnostics/index.js';
import { generatedType } from '../../hcl/index.js';
import { describeAddress, type InstanceChange, type PlannedAction, type PlannedInstance } from '../../plan/index.js';
import { argumentBehind } from '../../providers/index.js';
import { mapChildren, MARK, nullValue, stringValue, withMarks, type Path, type Value } from '../../values/index.js';
import type { PolicyOperation } from '../language/model.js';
import { metaOf, type PlannedSubject, type WrittenArgument } from './subject.js';
import type { PlanSurroundings } from './surroundings.js';

const OPERATIONS_OF: Readonly<Record<PlannedAction, readonly PolicyOperation[]>> = {
  create: ['create'],
  import: ['create'],
  update: ['update'],
  replace: ['delete', 'create'],
  destroy: ['delete'],
  none: ['no-op'],
  move: ['no-op'],
  forget: [],
  read: [],
};

/** For a change that is not sure, the action is the most that can happen, so the lesser ones count too. */
export function operationsIn({ action, sure, instance, before }: InstanceChange): readonly PolicyOperation[] {
  const operations = OPERATIONS_OF[action];
  if (sure || !instance || (action !== 'replace' && action !== 'destroy')) return operations;
  return before ? ['delete', 'create', 'update'] : ['create'];
}

export interface ResourceSetting {
  readonly surroundings: PlanSurroundings;
  readonly privateKeys: ReadonlySet<string>;
  /** Where a finding about an object that goes belongs. */
  placeOfDeletion(change: InstanceChange): Range;
}

export function resourceSubject(
  change: InstanceChange,
  operation: PolicyOperation,
  setting: ResourceSetting,
): PlannedSubject {
  const { address, type, sure, instance, stored } = change;
  const { surroundings, privateKeys } = setting;
  const priorAttrs = operation === 'update' || operation === 'delete' ? surroundings.before(change) : undefined;
  const live = operation === 'delete' ? undefined : instance;
  const marks = address.some(({ key }) => privateKeys.has(String(key))) ? MARK.private : MARK.none;
  const provider = instance?.provider?.provider.address ?? stored?.provider?.address;
  return {
    address: describeAddress(address),
    header: live?.resource.header ?? setting.placeOfDeletion(change),
    doubt: live?.certain === false ? 'instances' : sure ? undefined : 'action',
    attrs: priorAttrs && !live ? allNull(priorAttrs) : surroundings.after(change),
    priorAttrs,
    meta: metaOf({
      type,
      operation,
      address: withMarks(stringValue(describeAddress(address)), marks),
      module_path: withMarks(stringValue(describeAddress(address.slice(0, -1)) || '.'), marks),
      provider_type: provider?.split('/').at(-1) ?? type.split('_', 1)[0],
    }),
    argumentAt: (root, path) => (live && root === 'attrs' ? argumentOf(live, path) : undefined),
  };
}

function allNull(object: Value): Value {
  return mapChildren(object, ({ type }) => nullValue(type));
}

/** The innermost part of the path that is written out. */
function argumentOf(instance: PlannedInstance, [first = '', ...rest]: Path): WrittenArgument | undefined {
  const { resource } = instance;
  const name = argumentBehind(resource.type, String(first));
  const opening = instance.placeOf(['']);
  for (let path = [name, ...rest]; path.length > 0; path = path.slice(0, -1)) {
    const range = instance.placeOf(path);
    if (range.start !== opening.start) return { range, origins: instance.originsOf(path) };
  }
  const { body } = resource;
  const [block, another] = body.kind === 'native' ? body.blocks.filter((each) => generatedType(each) === name) : [];
  return block && !another ? { range: block.header } : undefined;
}
