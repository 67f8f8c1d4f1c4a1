export * from './options.js';
export { startRun, type Run } from './run.js';
export { resolveSettings, type Settings } from './settings.js';
export type { Shard } from './shard.js';
