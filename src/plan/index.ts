export * from './address.js';
export type * from './plan.js';
export type * from './planner.js';
export * from './targets.js';
