import { BY_DESIGN, type KnownProvider } from './facts.js';
import type { PlanRules } from './profile.js';

const PARTS = ['year', 'month', 'day', 'hour', 'minute', 'second', 'unix'];

/** It plans an update from the timestamps in the state, and takes nothing else for them. */
const RULES = new Map<string, PlanRules>([
  ['time_offset', { replacedBy: [['triggers']], renewedBy: () => ['rfc3339', ...PARTS] }],
  ['time_rotating', { replacedBy: [['triggers'], ['rfc3339']], renewedBy: () => ['rotation_rfc3339', ...PARTS] }],
  ['time_sleep', { replacedBy: [['triggers']], renewedBy: () => [] }],
]);

export const TIME: KnownProvider = {
  sources: ['hashicorp/time'],
  planning: () => ({ valuesOnly: /^time_(?:offset|rotating|static)$/, rules: RULES }),
  types: [['time_rotating time_sleep time_static', BY_DESIGN]],
};
