import { LIMITS } from '../../diagnostics/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import { traversalsOf } from '../../hcl/index.js';
import { instanceStep, type InstanceKey, type PlannedInstance, type PlannedProvider } from '../../plan/index.js';
import type { Provider } from '../../providers/index.js';
import { objectValue, UNKNOWN, type Path, type Value } from '../../values/index.js';
import { emptyEntries } from '../body/blocks.js';
import { placeOf, type BodyPlace } from '../body/place.js';
import { originsOf } from '../provenance/origins.js';
import { unknownInput } from '../references/read.js';
import { openCountsOf, type Expansion } from '../scope/context.js';
import type { Frame } from '../scope/frame.js';
import type { ModuleInstance } from '../scope/module-instance.js';

/** All that a plan tells of an instance but its value. */
export function describeInstance(
  frame: Frame,
  vertex: ResourceVertex,
  expansion: Expansion,
  key: InstanceKey,
  config: Value,
): Omit<PlannedInstance, 'value' | 'createsBeforeDestroy'> {
  const { resource, schemas } = vertex;
  const { header } = resource;
  const { module } = frame;
  const place = (path: Path): BodyPlace | undefined => schemas && placeOf(schemas.layout, path, frame.walk.dialect);
  return {
    address: [...module.path, instanceStep(resource.address, key, resource.repetition)],
    resource,
    certain: frame.context.certain,
    openCounts: openCountsOf(module.openCounts, expansion),
    isOneOfMany: expansion.members.length > LIMITS.instances.most,
    provider: configurationOf(frame, vertex),
    schema: schemas?.layout.schema,
    config,
    placeOf: (path) => (path.length > 0 ? place(path)?.range : undefined) ?? header,
    originsOf: (path) => {
      const expression = place(path)?.expression;
      return expression ? originsOf(frame, traversalsOf(expression)) : [];
    },
  };
}

function configurationOf(
  { walk, module }: Frame,
  { schemas, configuredBy }: ResourceVertex,
): PlannedProvider | undefined {
  const provider = schemas?.provider;
  if (!provider) return undefined;
  if (configuredBy === 'implied') {
    const implied = walk.impliedProviders.get(provider) ?? {
      provider,
      block: undefined,
      module: [],
      config: emptyConfig(provider),
    };
    walk.impliedProviders.set(provider, implied);
    return implied;
  }
  let owner: ModuleInstance | undefined = module;
  while (owner && owner.node !== configuredBy?.node) owner = owner.caller?.module;
  const configured = configuredBy && owner?.providers.get(configuredBy.name);
  return (
    configured ?? {
      provider,
      block: configuredBy?.config,
      module: owner?.path ?? [],
      config: unknownInput('provider configuration', UNKNOWN),
    }
  );
}

export function emptyConfig(provider: Provider): Value {
  return objectValue(emptyEntries(provider.configSchema()));
}
