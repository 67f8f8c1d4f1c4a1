import { isMapping, isSecret, isWhollyKnown, types, type Value } from '../../values/index.js';
import type { ProviderDiagnostic } from '../provider.js';
import { computed, flatBlock, optional, required } from '../schema/builders.js';
import { argumentOf } from './arguments.js';
import { BACKENDS } from './backends.js';
import {
  backendConfigNotObject,
  defaultsNotObject,
  missingBackendSettings,
  unknownBackend,
  unknownBackendSetting,
} from './messages.js';

export const REMOTE_STATE_SCHEMA = flatBlock({
  backend: required(types.string),
  config: optional(types.dynamic),
  defaults: optional(types.dynamic),
  outputs: computed(types.dynamic),
  workspace: optional(types.string),
});

export function validateRemoteState(body: Value): ProviderDiagnostic[] {
  const problems = validateBackend(argumentOf(body, 'backend'), argumentOf(body, 'config'));
  return mayBeObject(argumentOf(body, 'defaults')) ? problems : [...problems, defaultsNotObject()];
}

function validateBackend(backend: Value | undefined, config: Value | undefined): ProviderDiagnostic[] {
  if (!mayBeObject(config)) return [backendConfigNotObject()];
  // As in Terraform, one unknown setting puts off every check of the backend, even that of its type.
  if (backend?.kind !== 'string' || (config && !isWhollyKnown(config))) return [];
  // The messages below quote the backend's type and the settings' names.
  if (isSecret(backend) || (config && isSecret(config))) return [];
  if (!BACKENDS.has(backend.value)) return [unknownBackend(backend.value, BACKENDS.keys())];
  return validateSettings(backend.value, config && isMapping(config) ? [...config.entries.keys()] : []);
}

function validateSettings(backend: string, given: readonly string[]): ProviderDiagnostic[] {
  const settings = BACKENDS.get(backend);
  if (settings === undefined) return [];
  const known = [...settings.required, ...settings.optional];
  const unknown = given.filter((name) => !known.includes(name));
  // A misspelt name may be the required one, and one mistake makes one message.
  if (unknown.length > 0) return unknown.sort().map((name) => unknownBackendSetting(backend, name, known));
  const missing = settings.required.filter((name) => !given.includes(name));
  return missing.length > 0 ? [missingBackendSettings(backend, missing)] : [];
}

function mayBeObject(value: Value | undefined): boolean {
  return value === undefined || ['object', 'map', 'dynamic'].includes(value.type.kind);
}
