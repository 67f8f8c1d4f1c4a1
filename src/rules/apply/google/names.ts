import { ALPHANUMERICS, atLeast, atMost, LETTERS, only, startingWith, without } from '../name-demands.js';
import type { NameRule } from '../tables.js';

const WORD = `${ALPHANUMERICS} _ -`;

export const NAMES: readonly NameRule[] = [
  {
    arguments: `google_compute_backend_service.name google_compute_forwarding_rule.name google_compute_global_address.name
      google_compute_global_forwarding_rule.name google_compute_health_check.name google_compute_http_health_check.name
      google_compute_image.name google_compute_instance_group.name google_compute_instance_group_manager.name
      google_compute_managed_ssl_certificate.name google_compute_region_backend_service.name google_compute_region_disk.name
      google_compute_region_health_check.name google_compute_region_instance_group_manager.name
      google_compute_region_url_map.name google_compute_resource_policy.name google_compute_route.name
      google_compute_snapshot.name google_compute_ssl_policy.name google_compute_target_http_proxy.name
      google_compute_target_https_proxy.name google_compute_target_pool.name google_compute_url_map.name
      google_compute_vpn_gateway.name google_compute_vpn_tunnel.name google_dns_managed_zone.name`,
    demands: [
      only('a-z 0-9 -'),
      without(/^[\d-]/, 'must start with a letter'),
      without(/-$/, 'may not end with "-"'),
      atMost(63),
    ],
  },
  {
    arguments: 'google_storage_bucket.name',
    demands: [
      only('a-z 0-9 . _ -'),
      atLeast(3),
      without(/^[._-]|[._-]$/, 'must start and end with a letter or a digit'),
      without(/[^.\uFFFF]{64}/, 'may have at most 63 characters without a dot'),
      without(/^goog|google/, 'may not start with "goog" or hold "google"'),
    ],
  },
  {
    arguments: 'google_pubsub_topic.name google_pubsub_subscription.name',
    // The provider takes the last part of a path.
    exempts: /\//,
    demands: [
      only(`${WORD} . ~ + %`),
      startingWith(LETTERS),
      atLeast(3),
      without(/^goog/, 'may not start with "goog"'),
    ],
  },
  { arguments: 'google_secret_manager_secret.secret_id', demands: [only(WORD), atMost(255)] },
  { arguments: 'google_kms_key_ring.name google_kms_crypto_key.name', demands: [only(WORD), atMost(63)] },
  { arguments: 'google_cloud_scheduler_job.name', demands: [only(WORD), atMost(500)] },
  { arguments: 'google_cloud_tasks_queue.name', demands: [only(`${ALPHANUMERICS} -`), atMost(100)] },
  { arguments: 'google_workflows_workflow.name', demands: [only(WORD), startingWith(LETTERS), atMost(64)] },
  { arguments: 'google_logging_project_sink.name', demands: [only(`${WORD} .`), atMost(100)] },
  { arguments: 'google_folder.display_name', demands: [atMost(30)] },
];
