import { namesIn, type ClosedSet, type GrowingSet } from '../tables.js';
import { nearest, nearMissOf, prefixLengthBetween } from '../value-sets.js';

const CLASSES = namesIn('standard highmem highcpu highgpu hightpu megamem megagpu ultramem ultragpu hypermem custom');

/** Series that are old enough to get no more types, with the numbers of CPUs of each class. */
const SETTLED: Readonly<Record<string, string>> = {
  'e2-standard e2-highcpu': '2 4 8 16 32',
  'e2-highmem': '2 4 8 16',
  'n1-standard': '1 2 4 8 16 32 64 96',
  'n1-highmem n1-highcpu': '2 4 8 16 32 64 96',
  'n2-standard n2-highmem': '2 4 8 16 32 48 64 80 96 128',
  'n2-highcpu': '2 4 8 16 32 48 64 80 96',
  'n2d-standard n2d-highcpu': '2 4 8 16 32 48 64 80 96 128 224',
  'n2d-highmem': '2 4 8 16 32 48 64 80 96',
  'c2-standard': '4 8 16 30 60',
  'c2d-standard c2d-highmem c2d-highcpu': '2 4 8 16 32 56 112',
  't2a-standard': '1 2 4 8 16 32 48',
  't2d-standard': '1 2 4 8 16 32 48 60',
};
const CPUS = new Map(
  Object.entries(SETTLED).flatMap(([kinds, counts]) => namesIn(kinds).map((kind) => [kind, namesIn(counts)] as const)),
);
const SHARED_CORE = namesIn('e2-micro e2-small e2-medium f1-micro g1-small');

function machineType(value: string): string | undefined {
  const [, kind = '', cpus = ''] = /^(.+)-(\d+)$/.exec(value) ?? [];
  const counts = CPUS.get(kind);
  if (counts) {
    return counts.includes(cpus)
      ? undefined
      : `${kind}-${counts.find((count) => +count > +cpus) ?? counts.at(-1) ?? ''}`;
  }
  const [, series, rest = ''] = /^([a-z]+\d[a-z]?)[^a-z\d]\D*(\d.*)$/.exec(value.toLowerCase()) ?? [];
  const candidates = series === undefined ? SHARED_CORE : CLASSES.map((name) => `${series}-${name}-${rest}`);
  return nearest(value, candidates);
}

/** Regions come and go, but all have one form: `europe-west1`, and `europe-west1-b` for a zone. */
function place(kind: 'region' | 'zone'): GrowingSet['correction'] {
  return (value) => {
    const [, area, number = '', letter] = /^([a-z]+-[a-z]+)-?(\d+)(?:-?([a-z]))?$/.exec(value) ?? [];
    if (area === undefined) return undefined;
    const meant = kind === 'zone' ? `${area}${number}-${letter ?? 'b'}` : area + number;
    return meant === value ? undefined : meant;
  };
}

export const CLOSED_SETS: readonly ClosedSet[] = [
  {
    arguments: `google_compute_subnetwork.ip_cidr_range google_compute_subnetwork.secondary_ip_range.*.ip_cidr_range`,
    objection: prefixLengthBetween(4, 29),
  },
  {
    arguments: 'google_compute_firewall.allow.*.protocol google_compute_firewall.deny.*.protocol',
    objection: (protocol) =>
      /^(tcp|udp|icmp|esp|ah|sctp|ipip|all|\d+)$/i.test(protocol)
        ? undefined
        : 'A rule takes "tcp", "udp", "icmp", "esp", "ah", "sctp", "ipip", "all" or the number of an IP protocol.',
  },
];

export const GROWING_SETS: readonly GrowingSet[] = [
  {
    arguments: `google_compute_instance.machine_type google_compute_instance_template.machine_type
      google_compute_region_instance_template.machine_type google_compute_instance_from_template.machine_type
      google_container_cluster.node_config.*.machine_type google_container_node_pool.node_config.*.machine_type
      google_dataflow_job.machine_type`,
    noun: 'a machine type',
    correction: machineType,
  },
  {
    arguments: `google_compute_disk.type google_compute_region_disk.type google_compute_instance_template.disk.*.disk_type
      google_container_cluster.node_config.*.disk_type google_container_node_pool.node_config.*.disk_type
      google_compute_instance.boot_disk.*.initialize_params.*.type`,
    noun: 'a disk type',
    correction: nearMissOf(
      'pd-standard pd-balanced pd-ssd pd-extreme hyperdisk-balanced hyperdisk-extreme hyperdisk-throughput',
    ),
  },
  {
    arguments: 'google_storage_bucket.storage_class google_storage_bucket.lifecycle_rule.*.action.*.storage_class',
    noun: 'a storage class',
    correction: (value) =>
      nearest(value.toUpperCase(), namesIn('STANDARD NEARLINE COLDLINE ARCHIVE MULTI_REGIONAL REGIONAL')),
  },
  {
    arguments: `google_compute_subnetwork.region google_compute_router.region google_compute_address.region
      google_sql_database_instance.region google_redis_instance.region google_cloud_run_v2_service.location`,
    noun: 'a region',
    correction: place('region'),
  },
  {
    arguments: 'google_compute_instance.zone google_compute_disk.zone google_compute_instance_group_manager.zone',
    noun: 'a zone',
    correction: place('zone'),
  },
];
