export type { CacheArea } from './cache/areas.js';
export { Cache, defaultCacheDirectory } from './cache/cache.js';
export type { Environment } from './environment.js';
export { InstallError, messageOf } from './errors.js';
export { statOf } from './files.js';
export type { ProviderPackage } from './provider-package.js';
export { Installer } from './installer.js';
export type { InstallerOptions, InstallProblems, Resolution, RootContext, VersionListing } from './options.js';
