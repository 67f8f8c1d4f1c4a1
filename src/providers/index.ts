export {
  CONNECTION_SCHEMA,
  PROVISIONER_TYPES,
  provisionerSchema,
  validateProvisioner,
} from './built-in/provisioners.js';
export { impliedType, nestedAttributeType } from './schema/implied-type.js';
export type { BaseInquiry, PluginLedger, SandboxRoute } from './plugin/calls.js';
export { ProviderPool, type ProviderPoolOptions } from './pool.js';
export type * from './provider.js';
export { isSecretAttribute } from './secrets.js';
export type * from './schema/schema.js';
export type { TypeFacts, Whereabouts } from './known/facts.js';
export * from './known/lookup.js';
export * from './schema/place.js';
export { holdsMarker } from './planning/stand-in.js';
export { proposedState } from './planning/prior-state.js';
export { asPrivate } from './planning/additions.js';
export { NOT_PLANNED } from './messages.js';
export { cannotPlan } from './messages.js';
