export * from './options.js';
export { resolveSettings, type Settings } from './settings.js';
export { shareOf } from './shard.js';
