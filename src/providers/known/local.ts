import { BY_DESIGN, type KnownProvider } from './facts.js';

export const LOCAL: KnownProvider = {
  sources: ['hashicorp/local'],
  planning: () => ({ fileFunctions: ['direxists'] }),
  types: [
    [
      'local_file local_sensitive_file',
      { ...BY_DESIGN, readsFiles: { namedBy: ['filename'], results: /^(?:id|content(?:_\w+)?)$/ } },
    ],
  ],
};
