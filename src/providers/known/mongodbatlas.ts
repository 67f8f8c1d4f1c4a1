import { DATABASE, type KnownProvider } from './facts.js';

export const MONGODBATLAS: KnownProvider = {
  sources: ['mongodb/mongodbatlas'],
  types: [['mongodbatlas_advanced_cluster mongodbatlas_cluster mongodbatlas_flex_cluster', DATABASE]],
};
