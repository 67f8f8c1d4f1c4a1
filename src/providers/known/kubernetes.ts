import { childAt, type Value } from '../../values/index.js';
import { BY_DESIGN, EVERYTHING, FILES, placeAt, type KnownProvider, type TypeFacts } from './facts.js';
import { BLIND, isOlder, type PlanRules } from './profile.js';

const KINDS = new Map<string, TypeFacts>([
  ['CustomResourceDefinition', { holds: 'every object of its kind' }],
  ['Namespace', EVERYTHING],
  ['PersistentVolume', FILES],
  ['PersistentVolumeClaim', FILES],
]);

export const KUBERNETES: KnownProvider = {
  sources: ['hashicorp/kubernetes'],
  planning: (version) => ({ ...BLIND, rules: new Map([['kubernetes_manifest', manifestRules(version)]]) }),
  types: [
    [
      `kubernetes_persistent_volume kubernetes_persistent_volume_v1 kubernetes_persistent_volume_claim
      kubernetes_persistent_volume_claim_v1`,
      FILES,
    ],
    ['kubernetes_namespace kubernetes_namespace_v1', EVERYTHING],
    ['kubernetes_manifest', { holdsByKind }],
    ['kubernetes_job kubernetes_job_v1', BY_DESIGN],
  ],
  placesOf: (config) => ({ cluster: { ...placeAt(config, 'config_context'), isIndirect: true } }),
};

/** The provider asks the cluster for the schema of a manifest's kind. */
function manifestRules(version: string | undefined): PlanRules {
  return {
    replacedBy: [['apiVersion'], ['kind'], ['metadata', 'name'], ['metadata', 'namespace']].map((path) => [
      'manifest',
      ...path,
    ]),
    creation: {},
    renewedBy: (changed) => (changed.includes('manifest') ? ['object'] : []),
    // Older releases replace an object for a change to any field that its custom definition leaves without a schema.
    isInDoubt: (changed, config) =>
      isOlder(version, '2.33.0') && changed.includes('manifest') && !isBuiltInKind(childAt(config, 'manifest')),
  };
}

function isBuiltInKind(manifest: Value | undefined): boolean {
  const apiVersion = childAt(manifest, 'apiVersion');
  return apiVersion?.kind === 'string' && /^[^.]+$|\.k8s\.io\//.test(apiVersion.value);
}

function holdsByKind(object: Value): string | undefined {
  const kind = childAt(childAt(object, 'manifest'), 'kind');
  return kind?.kind === 'string' ? KINDS.get(kind.value)?.holds : undefined;
}
