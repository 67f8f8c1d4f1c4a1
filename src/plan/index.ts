export * from './address.js';
export type * from './plan.js';
