import { AZURE_CLI, CAN_RUN_AZURE_CLI } from './azure-cli.js';
import { placeAt, type KnownProvider } from './facts.js';
import { BLIND, isOlder, type PlanningProfile } from './profile.js';

const PLANNING: PlanningProfile = {
  standIn: {
    fixed: { use_cli: true, use_msi: false, use_oidc: false },
    surroundings: { programs: { az: AZURE_CLI } },
    locations: [],
    options: [],
    filled: [],
  },
};

/** The stand-in has not been tried with releases before 2.8. */
export const AZUREAD: KnownProvider = {
  sources: ['hashicorp/azuread'],
  planning: (version) => (CAN_RUN_AZURE_CLI && !isOlder(version, '2.8.0') ? PLANNING : BLIND),
  placesOf: (config) => ({ tenant: placeAt(config, 'tenant_id') }),
};
