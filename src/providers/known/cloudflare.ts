import { DATABASE, FILES, MESSAGES, RECORDS, type KnownProvider } from './facts.js';

export const CLOUDFLARE: KnownProvider = {
  sources: ['cloudflare/cloudflare'],
  types: [
    ['cloudflare_d1_database cloudflare_workers_kv_namespace', DATABASE],
    ['cloudflare_r2_bucket', FILES],
    ['cloudflare_queue', MESSAGES],
    ['cloudflare_zone', RECORDS],
  ],
};
