import { FILES, type KnownProvider } from './facts.js';

export const HCLOUD: KnownProvider = {
  sources: ['hetznercloud/hcloud'],
  types: [['hcloud_storage_box hcloud_volume', FILES]],
};
