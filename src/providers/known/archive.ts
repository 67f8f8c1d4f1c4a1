import { BY_DESIGN, type KnownProvider } from './facts.js';

export const ARCHIVE: KnownProvider = {
  sources: ['hashicorp/archive'],
  planning: () => ({}),
  types: [['archive_file', { ...BY_DESIGN, readsFiles: ['source_dir', 'source_file'], writesFiles: true }]],
};
