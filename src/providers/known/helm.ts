import type { KnownProvider } from './facts.js';
import { BLIND, isOlder, type PlanRules } from './profile.js';

const DEFAULTS = {
  atomic: false,
  cleanup_on_fail: false,
  create_namespace: false,
  dependency_update: false,
  disable_crd_hooks: false,
  disable_openapi_validation: false,
  disable_webhooks: false,
  force_update: false,
  lint: false,
  max_history: 0,
  namespace: 'default',
  pass_credentials: false,
  recreate_pods: false,
  render_subchart_notes: true,
  replace: false,
  reset_values: false,
  reuse_values: false,
  skip_crds: false,
  status: 'deployed',
  take_ownership: false,
  timeout: 300,
  upgrade_install: false,
  verify: false,
  wait: true,
  wait_for_jobs: false,
};
const IN_METADATA = /^(?:chart|repository|values|version|set|set_list|set_sensitive)$/;

/** It fetches the chart and reaches the cluster while it plans a release. */
export const HELM: KnownProvider = {
  sources: ['hashicorp/helm'],
  planning: (version) => ({ ...BLIND, rules: new Map([['helm_release', releaseRules(version)]]) }),
  types: [['helm_release', { copies: { id: 'name' } }]],
};

function releaseRules(version: string | undefined): PlanRules {
  return {
    replacedBy: [['name'], ['namespace']],
    creation: { defaults: DEFAULTS, comeWithApply: ['id', 'metadata'] },
    renewedBy(changed) {
      if (!isOlder(version, '3.0.0-0')) return ['id', 'metadata'];
      return changed.some((name) => IN_METADATA.test(name)) ? ['metadata'] : [];
    },
  };
}
