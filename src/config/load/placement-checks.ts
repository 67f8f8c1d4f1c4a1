import type { Diagnostics } from '../../diagnostics/index.js';
import type { Dialect } from '../dialect/dialect.js';
import { deprecatedRootOutput } from '../messages/declarations.js';
import { ignoredBackend, unknownBackend } from '../messages/settings.js';
import { importInChildModule } from '../messages/targets.js';
import type { Module } from '../model.js';
import { inputValue, type VariableSet } from '../variable-sets.js';

const BACKEND_TYPES = [
  'azurerm',
  'cloud',
  'consul',
  'cos',
  'gcs',
  'http',
  'inmem',
  'kubernetes',
  'local',
  'oci',
  'oss',
  'pg',
  'remote',
  's3',
];

/** What is wrong only in the module that a run starts from. */
export function checkAsRoot(
  module: Module,
  inputs: VariableSet | undefined,
  dialect: Dialect,
  diagnostics: Diagnostics,
): void {
  const { backend, variables } = module;
  if (dialect.checksBackendType && backend && !BACKEND_TYPES.includes(backend.type)) {
    diagnostics.push(unknownBackend(backend, BACKEND_TYPES));
  }
  checkRootOutputs(module, dialect, diagnostics);
  for (const [name, raw] of dialect.checksVariableFiles ? (inputs?.values ?? []) : []) {
    const variable = variables.get(name);
    if (variable && raw.origin === 'file') inputValue(variable, raw, diagnostics);
  }
}

/** What is wrong only in a module that another calls. */
export function checkAsChild(
  { backend, imports: [firstImport] }: Module,
  dialect: Dialect,
  diagnostics: Diagnostics,
): void {
  if (backend && dialect.warnsOfBackendInChildModule) diagnostics.push(ignoredBackend(backend.header));
  if (firstImport && !dialect.allowsImportsInChildModules) diagnostics.push(importInChildModule(firstImport.header));
}

/** The module of a test's run block is loaded like a called one, but validated like a root. */
export function checkAsTestRoot(module: Module, dialect: Dialect, diagnostics: Diagnostics): void {
  const [firstImport] = module.imports;
  if (module.backend) diagnostics.push(ignoredBackend(module.backend.header));
  if (firstImport && !dialect.followsImportsInChildModules) diagnostics.push(importInChildModule(firstImport.header));
  if (!dialect.allowsDeprecatedOutputsUnderTest) checkRootOutputs(module, dialect, diagnostics);
}

function checkRootOutputs({ outputs }: Module, dialect: Dialect, diagnostics: Diagnostics): void {
  if (!dialect.rejectsDeprecatedRootOutputs) return;
  for (const { deprecated, header } of outputs.values()) {
    // One that an override file adds is let through.
    if (deprecated?.range.file === header.file) diagnostics.push(deprecatedRootOutput(deprecated.range));
  }
}
