import { DATABASE, FILES, RECORDS, type KnownProvider } from './facts.js';

export const OPENSTACK: KnownProvider = {
  sources: ['terraform-provider-openstack/openstack'],
  types: [
    ['openstack_db_database_v1 openstack_db_instance_v1', DATABASE],
    [
      'openstack_blockstorage_volume_v3 openstack_objectstorage_container_v1 openstack_sharedfilesystem_share_v2',
      FILES,
    ],
    ['openstack_dns_zone_v2', RECORDS],
  ],
};
