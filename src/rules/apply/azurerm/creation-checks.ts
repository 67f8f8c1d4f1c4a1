import {
  exceeds,
  hasSeveral,
  is,
  isGiven,
  isNot,
  isNowhereTrue,
  isUnset,
  refersTo,
  startsWith,
} from '../conditions.js';
import { namesIn, type ArgumentCondition, type CreationCheck } from '../tables.js';

/** The releases whose source the rows were held against. A later major release may have dropped a check. */
const ALL = '>= 3.62.1, < 6.0.0';
const SINCE_3_117 = '>= 3.117.0, < 6.0.0';
const SINCE_4 = '>= 4.0.0, < 6.0.0';
const BEFORE_4 = '>= 3.62.1, < 4.0.0';
const BEFORE_5 = '>= 3.62.1, < 5.0.0';

interface Place {
  readonly types: string;
  readonly blocks?: string;
  readonly versions?: string;
}
type Row = readonly [demand: string, ...refusedIf: ArgumentCondition[]];

function checks(place: Place | string, ...rows: readonly Row[]): CreationCheck[] {
  const { types, blocks, versions = ALL }: Place = typeof place === 'string' ? { types: place } : place;
  return rows.map(([demand, ...refusedIf]) => ({ types, blocks, versions, demand, refusedIf }));
}

const MACHINES = 'azurerm_linux_virtual_machine azurerm_windows_virtual_machine';
const SCALE_SETS = 'azurerm_linux_virtual_machine_scale_set azurerm_windows_virtual_machine_scale_set';
/** A machine that is made from an existing disk has no settings for its system. */
const FROM_IMAGE = isUnset('os_managed_disk_id');

const COMPUTE = [
  ...checks(
    `${MACHINES} ${SCALE_SETS}`,
    ['eviction_policy needs priority = "Spot"', isGiven('eviction_policy'), isNot('priority', 'Spot')],
    ['priority = "Spot" needs an eviction_policy', is('priority', 'Spot'), isUnset('eviction_policy')],
  ),
  ...checks(
    { types: MACHINES, versions: SINCE_3_117 },
    ...namesIn('bypass_platform_safety_checks_on_user_schedule_enabled reboot_setting').map((name): Row => [
      `${name} needs patch_mode = "AutomaticByPlatform"`,
      isGiven(name),
      isNot('patch_mode', 'AutomaticByPlatform'),
      FROM_IMAGE,
    ]),
  ),
  ...checks('azurerm_windows_virtual_machine', [
    'hotpatching_enabled needs patch_mode = "AutomaticByPlatform"',
    isGiven('hotpatching_enabled'),
    isNot('patch_mode', 'AutomaticByPlatform'),
    FROM_IMAGE,
  ]),
  ...checks(
    'azurerm_linux_virtual_machine',
    [
      'It needs an admin_ssh_key block, or else disable_password_authentication = false',
      is('disable_password_authentication', 'true unset'),
      isUnset('admin_ssh_key'),
      FROM_IMAGE,
    ],
    [
      'disable_password_authentication = false needs an admin_password',
      is('disable_password_authentication', 'false'),
      isUnset('admin_password'),
      FROM_IMAGE,
    ],
  ),
  ...checks(SCALE_SETS, [
    'upgrade_mode = "Rolling" needs a rolling_upgrade_policy block',
    is('upgrade_mode', 'Rolling'),
    isUnset('rolling_upgrade_policy'),
  ]),
  ...checks(
    'azurerm_managed_disk',
    [
      'This create_option needs a source_resource_id',
      is('create_option', 'Copy Restore'),
      isUnset('source_resource_id'),
    ],
    ['This create_option needs a source_uri', is('create_option', 'Import'), isUnset('source_uri')],
  ),
];

/** azurerm 4 renamed the switch. */
function nodePools(autoScaling: string, versions: string): CreationCheck[] {
  const ofAnyPool: Row[] = [
    [
      `min_count needs ${autoScaling} = true. Without that, leave out min_count and max_count`,
      isGiven('min_count'),
      isUnset(autoScaling),
    ],
    [`max_count needs ${autoScaling} = true`, isGiven('max_count'), isUnset('min_count'), isUnset(autoScaling)],
    ['max_count must be at least min_count', exceeds('min_count', 'max_count'), isGiven(autoScaling)],
  ];
  return [
    ...checks({ types: 'azurerm_kubernetes_cluster_node_pool', versions }, ...ofAnyPool),
    ...checks(
      { types: 'azurerm_kubernetes_cluster', blocks: 'default_node_pool.*', versions },
      ...ofAnyPool,
      [`${autoScaling} needs a min_count and a max_count of at least 1`, isGiven(autoScaling), isUnset('min_count')],
      [
        'node_count must be at most max_count',
        exceeds('node_count', 'max_count'),
        isGiven('max_count'),
        isGiven(autoScaling),
      ],
      [
        'node_count must be at least min_count',
        isGiven('node_count'),
        exceeds('min_count', 'node_count'),
        isGiven(autoScaling),
      ],
    ),
  ];
}

const CONTAINERS = [
  ...nodePools('enable_auto_scaling', BEFORE_4),
  ...nodePools('auto_scaling_enabled', SINCE_4),
  ...checks('azurerm_kubernetes_cluster_node_pool', [
    'eviction_policy needs priority = "Spot"',
    isGiven('eviction_policy'),
    isNot('priority', 'Spot'),
  ]),
  ...checks(
    { types: 'azurerm_kubernetes_cluster', blocks: 'network_profile.*' },
    [
      'With network_plugin = "azure", pod_cidr needs network_plugin_mode = "overlay"',
      isGiven('pod_cidr'),
      is('network_plugin', 'azure'),
      isNot('network_plugin_mode', 'overlay'),
    ],
    ['service_cidr needs a dns_service_ip', isGiven('service_cidr'), isUnset('dns_service_ip')],
    [
      'dns_service_ip needs a service_cidr',
      isGiven('dns_service_ip'),
      isUnset('service_cidr'),
      isUnset('service_cidrs'),
    ],
  ),
  ...checks({ types: 'azurerm_kubernetes_cluster', versions: BEFORE_5 }, [
    'workload_identity_enabled needs oidc_issuer_enabled = true',
    isGiven('workload_identity_enabled'),
    isUnset('oidc_issuer_enabled'),
  ]),
  ...checks({ types: 'azurerm_kubernetes_cluster', versions: SINCE_3_117 }, [
    'cost_analysis_enabled needs the sku_tier "Standard" or "Premium"',
    isGiven('cost_analysis_enabled'),
    isNot('sku_tier', 'Standard Premium'),
  ]),
];

const STORAGE = checks(
  'azurerm_storage_account',
  ['nfsv3_enabled needs is_hns_enabled = true', isGiven('nfsv3_enabled'), isUnset('is_hns_enabled')],
  [
    'versioning_enabled cannot be used with is_hns_enabled',
    isGiven('blob_properties.*.versioning_enabled'),
    isGiven('is_hns_enabled'),
  ],
  ...namesIn('change_feed_enabled versioning_enabled').map((name): Row => [
    `restore_policy needs ${name} = true`,
    isGiven('blob_properties.*.restore_policy'),
    isUnset(`blob_properties.*.${name}`),
  ]),
);

const NETWORK = [
  ...checks('azurerm_public_ip', [
    'The sku "Standard" needs allocation_method = "Static"',
    is('allocation_method', 'Dynamic'),
    is('sku', 'Standard'),
  ]),
  ...checks({ types: 'azurerm_public_ip', versions: SINCE_4 }, [
    'The default sku, "Standard", needs allocation_method = "Static"',
    is('allocation_method', 'Dynamic'),
    isUnset('sku'),
  ]),
  ...checks({ types: 'azurerm_network_interface', blocks: 'ip_configuration.*' }, [
    'An IPv4 ip_configuration needs a subnet_id',
    isUnset('subnet_id'),
    is('private_ip_address_version', 'IPv4 unset'),
  ]),
  ...checks('azurerm_network_interface', [
    'One of several ip_configuration blocks needs primary = true',
    hasSeveral('ip_configuration'),
    isNowhereTrue('ip_configuration.*.primary'),
  ]),
  ...checks(
    { types: 'azurerm_network_security_group', blocks: 'security_rule.*' },
    ...namesIn('source_port_range destination_port_range source_address_prefix destination_address_prefix').map(
      (name): Row => {
        const plural = name + (name.endsWith('x') ? 'es' : 's');
        return [`A security_rule takes ${name} or ${plural}, but not both`, isGiven(name), isGiven(plural)];
      },
    ),
  ),
  ...checks(
    'azurerm_bastion_host',
    ...namesIn('file_copy_enabled ip_connect_enabled shareable_link_enabled tunneling_enabled').map((name): Row => [
      `${name} needs the sku "Standard" or above`,
      isGiven(name),
      is('sku', 'Basic unset'),
    ]),
  ),
];

const SERVICES = [
  ...checks({ types: 'azurerm_linux_web_app azurerm_windows_web_app', versions: SINCE_3_117 }, [
    'On a free or shared service plan, site_config needs always_on = false',
    is('site_config.*.always_on', 'true unset'),
    refersTo('service_plan_id', is('sku_name', 'F1 D1 SHARED')),
  ]),
  ...checks('azurerm_mssql_database', [
    'A serverless database takes no license_type',
    isGiven('license_type'),
    startsWith('sku_name', 'GP_S_'),
  ]),
  ...checks('azurerm_postgresql_flexible_server azurerm_mysql_flexible_server', [
    'This create_mode needs a source_server_id',
    is('create_mode', 'Replica PointInTimeRestore'),
    isUnset('source_server_id'),
  ]),
  ...checks({ types: 'azurerm_redis_cache', versions: SINCE_3_117 }, [
    'rdb_backup_enabled needs sku_name = "Premium"',
    isGiven('redis_configuration.*.rdb_backup_enabled'),
    isNot('sku_name', 'Premium'),
  ]),
  ...checks(
    'azurerm_servicebus_namespace',
    ['capacity needs sku = "Premium"', isGiven('capacity'), isNot('sku', 'Premium')],
    ['sku = "Premium" needs a capacity of at least 1', is('sku', 'Premium'), isUnset('capacity')],
  ),
  ...checks({ types: 'azurerm_servicebus_namespace', versions: SINCE_3_117 }, [
    'sku = "Premium" needs premium_messaging_partitions of at least 1',
    is('sku', 'Premium'),
    isUnset('premium_messaging_partitions'),
  ]),
  ...checks('azurerm_eventhub_namespace', [
    'sku = "Basic" takes no network_rulesets',
    isGiven('network_rulesets'),
    is('sku', 'Basic'),
  ]),
];

/** The provider makes these checks in its code for creating an object, which a plan does not run. */
export const CREATION_CHECKS: readonly CreationCheck[] = [
  ...COMPUTE,
  ...CONTAINERS,
  ...STORAGE,
  ...NETWORK,
  ...SERVICES,
];
