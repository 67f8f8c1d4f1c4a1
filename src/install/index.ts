export { InstallError } from './errors.js';
export type { ProviderPackage } from './provider-package.js';
export { Installer } from './installer.js';
export type { InstallerOptions, Resolution, RootContext, VersionListing } from './options.js';
