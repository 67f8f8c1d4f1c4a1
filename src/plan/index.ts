export * from './address.js';
export * from './change.js';
export type * from './instances.js';
export * from './lookup.js';
export type * from './plan.js';
export * from './state.js';
