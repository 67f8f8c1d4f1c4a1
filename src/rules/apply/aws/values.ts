import { listOf } from '../../../diagnostics/index.js';
import type { Argument } from '../argument.js';
import type { CloudObject } from '../cloud-object.js';
import { namesIn, type ClosedSet, type GrowingSet } from '../tables.js';
import { nearMissOf, prefixLengthBetween } from '../value-sets.js';
import { instanceType } from './instance-types.js';

const GIB = 1024;

/** By CPU units: the least and the most memory in MiB, and the step between. */
const FARGATE_MEMORY = new Map<number, readonly [least: number, most: number, step: number]>([
  [256, [GIB / 2, 2 * GIB, GIB]],
  [512, [GIB, 4 * GIB, GIB]],
  [1024, [2 * GIB, 8 * GIB, GIB]],
  [2048, [4 * GIB, 16 * GIB, GIB]],
  [4096, [8 * GIB, 30 * GIB, GIB]],
  [8192, [16 * GIB, 60 * GIB, 4 * GIB]],
  [16384, [32 * GIB, 120 * GIB, 8 * GIB]],
]);

const RESERVED_BY_LAMBDA = namesIn(`_HANDLER _X_AMZN_TRACE_ID AWS_ACCESS_KEY AWS_ACCESS_KEY_ID AWS_DEFAULT_REGION
  AWS_EXECUTION_ENV AWS_LAMBDA_FUNCTION_MEMORY_SIZE AWS_LAMBDA_FUNCTION_NAME AWS_LAMBDA_FUNCTION_VERSION
  AWS_LAMBDA_INITIALIZATION_TYPE AWS_LAMBDA_LOG_GROUP_NAME AWS_LAMBDA_LOG_STREAM_NAME AWS_LAMBDA_RUNTIME_API AWS_REGION
  AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN LAMBDA_RUNTIME_DIR LAMBDA_TASK_ROOT`);

function runsOnFargate(task: CloudObject): boolean {
  return task.arguments.all('requires_compatibilities.*').some(({ known }) => known === 'FARGATE');
}

/** `1024`, `1 vCPU` and `1GB` are all 1024. */
function unitsOf(size: string): number {
  const [, amount = '', unit] = /^\s*([\d.]*)\s*(vcpu|gb)?\s*$/i.exec(size) ?? ['', 'NaN'];
  return Number(amount) * (unit ? GIB : 1);
}

function fargateCpu(cpu: string): string | undefined {
  const offered = [...FARGATE_MEMORY.keys()];
  // Larger sizes may come.
  if (offered.includes(unitsOf(cpu)) || !(unitsOf(cpu) < Math.max(...offered))) return undefined;
  return `Fargate takes ${listOf(offered.map(String), 'or')} CPU units.`;
}

function fargateMemory(memory: string, cpu: string): string | undefined {
  const [least, most = 0, step = 1] = FARGATE_MEMORY.get(unitsOf(cpu)) ?? [];
  const size = unitsOf(memory);
  if (least === undefined || Number.isNaN(size)) return undefined;
  if (size === least || (size > least && size <= most && size % step === 0)) return undefined;
  return `With ${unitsOf(cpu)} CPU units, Fargate takes ${least} MiB of memory, or a larger multiple of ${step} up to ${most}.`;
}

function zoneOfRegion(zone: string, region: string): string | undefined {
  const isOfRegion = zone.startsWith(region) && /^([a-z]|-.+)$/.test(zone.slice(region.length));
  return region === '' || isOfRegion ? undefined : `The zones of ${region} are named ${region}a, ${region}b and so on.`;
}

function balancerTypeOf(listener: CloudObject): Argument | undefined {
  const balancer = listener.at(listener.get('load_balancer_arn').referent);
  return balancer?.instance.resource.mode === 'managed' ? balancer.get('load_balancer_type') : undefined;
}

function listenerProtocol(protocol: string, balancer: string): string | undefined {
  const isHttp = /^https?$/i.test(protocol);
  if (balancer === 'network' && isHttp) return 'A network load balancer does not speak HTTP: use TCP or TLS.';
  return ['', 'application'].includes(balancer) && !isHttp
    ? 'An application load balancer takes HTTP or HTTPS.'
    : undefined;
}

export const CLOSED_SETS: readonly ClosedSet[] = [
  { arguments: 'aws_ecs_task_definition.cpu', appliesTo: runsOnFargate, isRequired: true, objection: fargateCpu },
  {
    arguments: 'aws_ecs_task_definition.memory',
    appliesTo: runsOnFargate,
    isRequired: true,
    given: (task) => task.get('cpu'),
    objection: fargateMemory,
  },
  {
    arguments: 'aws_ecs_task_definition.network_mode',
    appliesTo: runsOnFargate,
    isRequired: true,
    objection: (mode) => (mode === 'awsvpc' ? undefined : 'Fargate takes "awsvpc".'),
  },
  { arguments: 'aws_subnet.cidr_block', objection: prefixLengthBetween(16, 28) },
  {
    arguments: `aws_subnet.availability_zone aws_instance.availability_zone aws_ebs_volume.availability_zone
      aws_db_instance.availability_zone aws_autoscaling_group.availability_zones.*`,
    appliesTo: ({ provider }) => provider.all('endpoints.*').length === 0,
    given: (object) => object.inherited('region'),
    objection: zoneOfRegion,
  },
  {
    arguments: 'aws_lb_listener.protocol aws_alb_listener.protocol',
    given: balancerTypeOf,
    objection: listenerProtocol,
  },
  {
    arguments: `aws_security_group.ingress.*.protocol aws_security_group.egress.*.protocol aws_security_group_rule.protocol
      aws_vpc_security_group_ingress_rule.ip_protocol aws_vpc_security_group_egress_rule.ip_protocol`,
    objection: (protocol) =>
      /^(tcp|udp|icmp|icmpv6|all|-1|\d+)$/i.test(protocol)
        ? undefined
        : 'A rule takes "tcp", "udp", "icmp", "icmpv6", the number of an IP protocol, or "-1" for all.',
  },
  {
    arguments: 'aws_lambda_function.environment.*.variables.*key',
    objection: (name) => (RESERVED_BY_LAMBDA.includes(name) ? 'Lambda sets this variable itself.' : undefined),
  },
];

export const GROWING_SETS: readonly GrowingSet[] = [
  {
    arguments: `aws_instance.instance_type aws_spot_instance_request.instance_type aws_launch_template.instance_type
      aws_launch_configuration.instance_type aws_eks_node_group.instance_types.* aws_ec2_capacity_reservation.instance_type
      aws_autoscaling_group.mixed_instances_policy.*.launch_template.*.override.*.instance_type
      aws_emr_cluster.master_instance_group.*.instance_type aws_emr_cluster.core_instance_group.*.instance_type`,
    noun: 'an instance type',
    correction: instanceType(),
  },
  {
    arguments: `aws_db_instance.instance_class aws_rds_cluster_instance.instance_class aws_rds_cluster.db_cluster_instance_class
      aws_docdb_cluster_instance.instance_class aws_neptune_cluster_instance.instance_class aws_memorydb_cluster.node_type`,
    noun: 'a database instance class',
    correction: instanceType('db.'),
  },
  {
    arguments: 'aws_elasticache_cluster.node_type aws_elasticache_replication_group.node_type',
    noun: 'a cache node type',
    correction: instanceType('cache.'),
  },
  { arguments: 'aws_mq_broker.host_instance_type', noun: 'a broker instance type', correction: instanceType('mq.') },
  {
    arguments: 'aws_msk_cluster.broker_node_group_info.*.instance_type',
    noun: 'a broker instance type',
    correction: instanceType('kafka.'),
  },
  {
    arguments: 'aws_opensearch_domain.cluster_config.*.instance_type',
    noun: 'a search instance type',
    correction: instanceType('', '.search'),
  },
  {
    arguments: 'aws_db_instance.engine',
    noun: 'a database engine',
    // An engine's editions differ in a letter or two, and new ones come.
    correction: nearMissOf(
      'postgres mysql mariadb aurora-mysql aurora-postgresql oracle-ee oracle-se2 sqlserver-ee sqlserver-se sqlserver-ex sqlserver-web',
      /^((oracle|sqlserver)-.+|postgres|mysql|mariadb)$/i,
    ),
  },
  {
    arguments: 'aws_ebs_volume.type aws_db_instance.storage_type',
    noun: 'a storage type',
    correction: nearMissOf('gp2 gp3 io1 io2 sc1 st1 standard', /^[a-z]{2}\d$/i),
  },
  {
    arguments: 'aws_autoscaling_group.termination_policies.*',
    noun: 'a termination policy',
    correction: nearMissOf(`Default AllocationStrategy ClosestToNextInstanceHour NewestInstance OldestInstance
      OldestLaunchConfiguration OldestLaunchTemplate`),
  },
];
