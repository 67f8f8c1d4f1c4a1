export * from './dialect.js';
export type * from './model.js';
export * from './module-source.js';
export * from './provider-address.js';
export * from './references.js';
export * from './versions.js';
