export { isComputedExpression } from './decode/constants.js';
export { reportIgnoredAttributes } from './decode/ignored-attributes.js';
export * from './load/configuration.js';
export * from './dialect/dialect.js';
export {
  generatedName,
  isConfigurationFile,
  isFormattable,
  isOverrideFile,
  isTestFile,
  isTofuFile,
} from './file-names.js';
export type * from './model.js';
export { createModuleCache, ModuleLoader } from './load/module-loader.js';
export * from './module-source.js';
export type { Download, FetchedModule, ModuleFetcher, ModuleRequest } from './load/module-tree.js';
export * from './provider-address.js';
export { BUILT_IN_PROVIDER, isProviderInDoubt, providerAddressOf, providerKey } from './provider-names.js';
export type { ProviderNeed } from './load/provider-needs.js';
export * from './references.js';
export { expressionsIn, namedFeaturesOf, type FeatureUse } from './dialect/feature-uses.js';
export { excuseForNewerTool } from './dialect/newer-tool.js';
export { FORMS, SILENTLY_IGNORED, type Feature } from './dialect/releases.js';
export { declaredDialect } from './dialect/tool-detection.js';
export * from './variable-sets.js';
export * from './versions.js';
export { modulesFrom, modulesOf, outermostRemote, withoutKeys, withRootModule } from './load/module-nodes.js';
export { parseSource, readSource, type MadeFile, type SourceFiles } from './load/source-files.js';
export { placeOfPin } from './messages/settings.js';
export type { MockProvider } from './tests/mock-provider.js';
export { mayExist, type MockValues, type Override } from './tests/overrides.js';
export type { RunBlock } from './tests/run.js';
export type { LoadedTestFile } from './tests/suite.js';
export { writtenSourceOf } from './written-source.js';
