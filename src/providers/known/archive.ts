import { BY_DESIGN, type KnownProvider } from './facts.js';

export const ARCHIVE: KnownProvider = {
  sources: ['hashicorp/archive'],
  planning: () => ({}),
  types: [
    [
      'archive_file',
      {
        ...BY_DESIGN,
        readsFiles: {
          namedBy: ['source_dir', 'source_file'],
          results: /^(?:id|output_(?:base64)?(?:sha|md5)\d*)$/,
          filter: 'excludes',
        },
        writesFiles: true,
      },
    ],
  ],
};
