import type { Argument } from '../argument.js';
import type { CloudObject } from '../cloud-object.js';
import { namesIn } from '../tables.js';

/** What the API server holds against each other when it is given a workload. */
export interface Workload {
  /** Labels that a pod must have, as a map. */
  readonly wanted: Argument;
  /** Each with a `key`, an `operator` and `values`. */
  readonly expressions: readonly Argument[];
  /** The labels of the pod template, as a map. */
  readonly labels: Argument;
}

const WITH_SELECTOR = /^kubernetes_(?:deployment|daemonset|daemon_set|stateful_set)(?:_v1)?$/;
const JOB = /^kubernetes_job(?:_v1)?$/;
const CONTROLLER = /^kubernetes_replication_controller(?:_v1)?$/;
const KINDS_WITH_SELECTOR = namesIn('apps/v1/Deployment apps/v1/DaemonSet apps/v1/StatefulSet apps/v1/ReplicaSet');

/** A job counts only with a manual selector, since the server otherwise adds labels of its own. */
export function workloadOf(object: CloudObject): Workload | undefined {
  if (object.type === 'kubernetes_manifest') return inManifest(object.get('manifest'));
  if (!object.type.startsWith('kubernetes_')) return undefined;
  const [spec] = object.arguments.all('spec.*');
  const [labels] = spec?.all('template.*.metadata.*.labels') ?? [];
  if (!spec || !labels) return undefined;
  if (CONTROLLER.test(object.type)) return { wanted: spec.get('selector'), expressions: [], labels };
  const [selector] = spec.all('selector.*');
  const hasSelector =
    WITH_SELECTOR.test(object.type) || (JOB.test(object.type) && spec.get('manual_selector').known === 'true');
  if (!selector || !hasSelector) return undefined;
  return { wanted: selector.get('match_labels'), expressions: selector.all('match_expressions.*'), labels };
}

function inManifest(manifest: Argument): Workload | undefined {
  const kind = `${manifest.get('apiVersion').known ?? ''}/${manifest.get('kind').known ?? ''}`;
  const spec = manifest.get('spec');
  const [selector, template] = [spec.get('selector'), spec.get('template')];
  const labels = template.get('metadata').get('labels');
  if (template.value.kind === 'null') return undefined;
  if (kind === 'v1/ReplicationController') return { wanted: selector, expressions: [], labels };
  const hasSelector =
    KINDS_WITH_SELECTOR.includes(kind) || (kind === 'batch/v1/Job' && spec.get('manualSelector').known === 'true');
  return hasSelector
    ? { wanted: selector.get('matchLabels'), expressions: selector.all('matchExpressions.*'), labels }
    : undefined;
}
