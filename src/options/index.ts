export * from './options.js';
export { resolveSettings, type Settings } from './settings.js';
export type { Shard } from './shard.js';
