import { EVERYTHING, type KnownProvider } from './facts.js';

export const GRAFANA: KnownProvider = {
  sources: ['grafana/grafana'],
  types: [
    ['grafana_folder', { holds: 'its dashboards and alert rules' }],
    ['grafana_cloud_stack grafana_organization', EVERYTHING],
  ],
};
