import { BUILT_IN_PROVIDER } from '../../config/index.js';
import type { ResourceVertex } from '../../graph/index.js';
import { isMapping, type Value } from '../../values/index.js';

/** The AWS and Google providers merge these from the configuration, on every type that has them. */
const MERGED = new Set(['tags_all', 'effective_labels', 'terraform_labels', 'effective_annotations']);

/** Seen to have values in real first plans. */
const BY_TYPE = new Map<string, readonly string[]>([
  ['aws_acm_certificate', ['domain_validation_options']],
  ['google_service_account', ['email', 'member']],
  ['tls_locally_signed_cert', ['ready_for_renewal']],
  ['tls_self_signed_cert', ['ready_for_renewal']],
]);

/** A schema does not say what a provider works out while it plans. These are known to be. */
export function isPlannedEarly({ resource, schemas }: ResourceVertex, config: Value, name: string): boolean {
  const isSet = (argument: string): boolean =>
    isMapping(config) && (config.entries.get(argument)?.kind ?? 'null') !== 'null';
  if (resource.mode !== 'managed') return false;
  if (schemas?.provider?.address === BUILT_IN_PROVIDER) return name === 'output' && !isSet('input');
  if (resource.type.startsWith('time_')) return isSet('rfc3339') || isSet('base_rfc3339');
  return MERGED.has(name) || BY_TYPE.get(resource.type)?.includes(name) === true;
}

/** A `terraform_data` fills in no defaults, and its output is null when its input is. */
export function isPlannedNull(vertex: ResourceVertex, config: Value, name: string): boolean {
  if (vertex.resource.mode !== 'managed' || vertex.schemas?.provider?.address !== BUILT_IN_PROVIDER) return false;
  return name === 'input' || name === 'triggers_replace' || isPlannedEarly(vertex, config, name);
}
