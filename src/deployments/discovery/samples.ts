import { nameOf } from '../../host/index.js';
import { isVariableFile, stemOf } from '../file-names.js';
import type { Repository } from '../scan/repository.js';
import { isSampleFolder, isSampleName, isStage, namesBelow, plain, wordsOf } from './names.js';

/** The arguments that backends are given through `-backend-config`. */
const BACKEND_ARGUMENTS = new Set(
  `bucket key region profile encrypt acl dynamodb_table use_lockfile kms_key_id role_arn assume_role workspace_key_prefix
  endpoint endpoints access_key secret_key prefix credentials impersonate_service_account resource_group_name
  storage_account_name container_name subscription_id tenant_id client_id use_azuread_auth use_oidc use_msi sas_token
  organization hostname address path`.split(/\s+/),
);
const STATE_PLACES = ['bucket', 'key', 'prefix', 'container_name', 'dynamodb_table'];
const BACKEND_WORD = /^(?:backends?|(?:tf)?state|remote)$/;

/** Whether a variable file is there to be copied or tested with. `home` is the folder at which its roots are sought. */
export function isSample(path: string, home: string, repository: Repository): boolean {
  const folders = namesBelow(home, path).slice(0, -1);
  const stem = stemOf(nameOf(path));
  // An example is run with the fixtures beside it. Files in its subfolders are all samples.
  if (namesBelow(repository.directory, home).some(isSampleFolder)) {
    return folders.length > 0 || (isSampleName(stem) && !plain(stem).startsWith('fixture'));
  }
  return isSampleName(stem) || folders.some(isSampleFolder) || isTestFolder(folders, home, repository);
}

/** `test/` holds fixtures, unless it is one stage among others. */
function isTestFolder([first]: readonly string[], home: string, repository: Repository): boolean {
  if (first !== 'test') return false;
  const isOtherStage = (name: string): boolean =>
    name !== first && isStage(name) && repository.filesOf(`${home}/${name}`, isVariableFile).length > 0;
  return !repository.entries(home).some(({ name }) => isOtherStage(name));
}

/** Whether a variable file is for `init -backend-config`, though a root may have variables of the same names. */
export function holdsBackendSettings(
  names: readonly string[],
  variables: readonly string[],
  hasBackend: boolean,
): boolean {
  const known = variables.filter((name) => BACKEND_ARGUMENTS.has(name));
  const isAllKnown = known.length > 0 && known.length === variables.length;
  const namesState = STATE_PLACES.filter((name) => variables.includes(name)).length;
  if (hasBackend && isAllKnown && namesState > 1) return true;
  const isNamedSo = names.flatMap(wordsOf).some((word) => BACKEND_WORD.test(word));
  return isNamedSo && (isAllKnown || (namesState > 0 && known.length * 2 >= variables.length));
}
