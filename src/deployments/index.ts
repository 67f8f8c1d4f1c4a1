export { append } from './append.js';
export { ATLANTIS_FILE } from './atlantis/projects.js';
export { readConfigFile } from './config-file/config-file.js';
export type { ConfigFile } from './config-file/model.js';
export { backendIn, type DeclaredBackend } from './contracts/backend.js';
export { placeSettingsOf, stateAddress, withLocalPath, workspaceAddress } from './contracts/address.js';
export { discover, discoverWhatIsThere, findOneRoot, type Discovery } from './discover.js';
export {
  CONFIG_FILE,
  holdsConfiguration,
  isLoadedByName,
  isPipelineFile,
  isUnitFile,
  PIPELINE_FOLDERS,
  isVariableFile,
} from './file-names.js';
export type * from './model.js';
export { READS_FILES } from './scan/file-facts.js';
export type { FileRead } from './scan/file-reads.js';
export { Repository } from './scan/repository.js';
export { GAP, inModule } from './scan/spelling.js';
export { exclusionTest } from './search.js';
export type { Survey } from './survey.js';
export { omittedFolders, unreadChanges, unreadFiles, unseenFolders } from './unread.js';
export * from './terragrunt/index.js';
