import { joinKeys } from '../argument.js';
import type { CloudObject } from '../cloud-object.js';
import type { NameScope } from '../tables.js';

function projectOf(object: CloudObject): string | undefined {
  // A project that is not set may come from the credentials.
  const project = object.inheritedKey('project');
  return project === '' ? joinKeys(object.providerSetting('credentials')) : project;
}

/** Where an object does not say where it is, the provider's region or zone does. */
function inProject(wording: string, argument: 'region' | 'zone' | 'location'): NameScope {
  const placeOf = (object: CloudObject): string | undefined => {
    const own = object.get(argument);
    if (own.isSet) return own.key;
    const inherited = argument === 'location' ? '' : object.providerSetting(argument);
    return inherited === '' ? joinKeys(object.providerSetting('region'), object.providerSetting('zone')) : inherited;
  };
  return { wording, keyOf: (object) => joinKeys(projectOf(object), placeOf(object)) };
}

export const PROJECT: NameScope = { wording: 'in a project', keyOf: projectOf };
export const REGION = inProject('in a project and region', 'region');
export const ZONE = inProject('in a project and zone', 'zone');
export const LOCATION = inProject('in a project and location', 'location');

/** A subnetwork names its network by a reference, a path, a URL, or a bare name in its own project. */
export function networkOf(subnetwork: CloudObject): string | undefined {
  const { referent, key } = subnetwork.get('network');
  const network = subnetwork.at(referent);
  if (network?.type === 'google_compute_network' && network.get('name').isSet) {
    return joinKeys(projectOf(network), network.get('name').key) ?? key;
  }
  const [, project, name] = /projects\/([^/]+)\/global\/networks\/([^/]+)$/.exec(key ?? '') ?? [];
  return name === undefined ? joinKeys(projectOf(subnetwork), key) : joinKeys(project, name);
}
