import { LOGS, type KnownProvider } from './facts.js';

export const DATADOG: KnownProvider = {
  sources: ['datadog/datadog'],
  types: [['datadog_logs_index', LOGS]],
};
