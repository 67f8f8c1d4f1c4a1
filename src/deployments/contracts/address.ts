/** Gives a backend's setting, or undefined if it is not set. One inside `workspaces` is asked for as `workspaces.name`. */
type BackendSetting = (name: string) => string | undefined;

/** For each backend, the settings that say where a state lies, with their defaults. */
const PLACES = new Map<string, Readonly<Record<string, string | undefined>>>([
  ['s3', { bucket: undefined, workspace_key_prefix: 'env:', key: undefined }],
  ['gcs', { bucket: undefined, prefix: '' }],
  ['azurerm', { storage_account_name: undefined, container_name: undefined, key: undefined }],
  ['remote', { hostname: 'app.terraform.io', organization: undefined, 'workspaces.name': undefined }],
  ['consul', { address: '', path: undefined }],
  ['kubernetes', { namespace: 'default', secret_suffix: undefined }],
  ['oss', { bucket: undefined, prefix: 'env:', key: 'terraform.tfstate' }],
  ['cos', { bucket: undefined, prefix: '', key: 'terraform.tfstate' }],
  ['oci', { namespace: undefined, bucket: undefined, key: 'terraform.tfstate' }],
  ['http', { address: undefined }],
  ['pg', { conn_str: undefined, schema_name: 'terraform_remote_state' }],
  ['local', { path: 'terraform.tfstate' }],
]);

const LOCAL = 'local\n';
export const DEFAULT_STATE = `${LOCAL}terraform.tfstate`;

/** The same text for a backend and for whatever reads its state. Undefined when the settings do not say where it is. */
export function stateAddress(backend: string, setting: BackendSetting): string | undefined {
  const type = backend === 'cloud' ? 'remote' : backend;
  const defaults = PLACES.get(type);
  const parts = Object.entries(defaults ?? {}).map(([name, fallback]) => setting(name) ?? fallback);
  if (defaults === undefined || parts.includes(undefined)) return undefined;
  const address = [type, ...parts].join('\n');
  return backend === 'gcs' ? address.replace(/\/$/, '') : address;
}

/** The settings that say where a backend keeps its state, with their defaults. None for a backend that we do not know. */
export function placeSettingsOf(backend: string): Readonly<Record<string, string | undefined>> {
  return PLACES.get(backend === 'cloud' ? 'remote' : backend) ?? {};
}

/** The state that a `tfe_outputs` data source reads. Its host is the provider's, which is taken to be the usual one. */
export function workspaceAddress(setting: BackendSetting): string | undefined {
  return stateAddress('remote', (name) => setting(name === 'workspaces.name' ? 'workspace' : name));
}

/** A local state's path starts from a root's folder, so it has to be resolved before two addresses are compared. */
export function withLocalPath(address: string, resolve: (path: string) => string): string {
  return address.startsWith(LOCAL) ? LOCAL + resolve(address.slice(LOCAL.length)) : address;
}
