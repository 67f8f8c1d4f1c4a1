import type { Cloud } from '../tables.js';
import { networkOf } from './scopes.js';
import { NAMES } from './names.js';
import { UNIQUE_KEYS } from './unique-keys.js';
import { CLOSED_SETS, GROWING_SETS } from './values.js';

export const GOOGLE: Cloud = {
  uniqueKeys: UNIQUE_KEYS,
  // A network has no range of its own.
  ranges: [
    {
      type: 'google_compute_subnetwork',
      role: 'subnet',
      ranges: 'ip_cidr_range secondary_ip_range.*.ip_cidr_range',
      networkOf,
    },
  ],
  closedSets: CLOSED_SETS,
  growingSets: GROWING_SETS,
  names: NAMES,
  creationChecks: [],
};
