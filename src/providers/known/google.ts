import { STAND_IN } from '../plugin/calls.js';
import {
  BY_DESIGN,
  DATABASE,
  EVERYTHING,
  FILES,
  LOGS,
  MESSAGES,
  PACKAGES,
  RECORDS,
  SECRETS,
  type KnownProvider,
} from './facts.js';
import type { PlanningProfile } from './profile.js';

const PLANNING: PlanningProfile = {
  dataSources: { google_iam_policy: null },
  standIn: {
    fixed: { access_token: STAND_IN },
    surroundings: { sharesProcess: true },
    locations: ['project', 'region', 'zone'],
    labels: ['default_labels'],
    options: ['add_terraform_attribution_label', 'terraform_attribution_label_addition_strategy', 'deletion_policy'],
    filled: ['project', 'region', 'zone', 'effective_labels', 'terraform_labels', 'effective_annotations'],
  },
};

/** It has no places: each object keeps its own project, region and zone. */
export const GOOGLE: KnownProvider = {
  sources: ['hashicorp/google', 'hashicorp/google-beta'],
  planning: () => PLANNING,
  // It tells the links in a set apart by their paths.
  textForms: [{ attributes: /^(?:health_checks|instances|network_url|target_pools)$/, prefix: 'projects/' }],
  types: [
    [
      `google_alloydb_cluster google_bigquery_dataset google_bigquery_table google_bigtable_instance google_bigtable_table
      google_firestore_database google_redis_cluster google_redis_instance google_spanner_database google_spanner_instance
      google_sql_database google_sql_database_instance`,
      DATABASE,
    ],
    ['google_compute_disk google_compute_region_disk google_filestore_instance google_storage_bucket', FILES],
    ['google_artifact_registry_repository', PACKAGES],
    ['google_kms_crypto_key google_secret_manager_secret', SECRETS],
    ['google_pubsub_subscription', MESSAGES],
    ['google_logging_project_bucket_config', LOGS],
    ['google_dns_managed_zone', RECORDS],
    ['google_container_cluster google_project', EVERYTHING],
    [
      `google_api_gateway_api_config google_compute_instance_template google_compute_region_instance_template
      google_secret_manager_secret_version google_storage_bucket_object`,
      BY_DESIGN,
    ],
    ['google_storage_bucket', { copies: { id: 'name' } }],
  ],
  protections: [
    [['deletion_protection'], true],
    [['deletion_protection_enabled'], true],
    [['settings', 0, 'deletion_protection_enabled'], true],
    [['deletion_policy'], 'PREVENT'],
    [['delete_protection_state'], 'DELETE_PROTECTION_ENABLED'],
  ],
};
