export { awaitedBy, DependencyGraph, type Circle, type Upstream } from './dependency-graph.js';
export { UNIT_DEPLOYMENT } from './find-units.js';
export { createDocumentCache } from './language/document.js';
export type { UnitPlaces } from './module/places.js';
export { findUpstream, openUnit, type OpenUnit, type UnitServices } from './open-unit.js';
export { appliedOutputs } from './outputs.js';
export { surroundingsOf } from './site.js';
