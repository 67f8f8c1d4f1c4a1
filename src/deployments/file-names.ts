import { isConfigurationFile } from '../config/index.js';
import { entriesOf, type FileSystem } from '../host/index.js';

const VARIABLE_FILE = /\.tfvars(?:\.json)?$/;
const LOADED_BY_NAME = /(?:^terraform|\.auto)\.tfvars(?:\.json)?$/;
const STACKS_FILE = /\.tf(?:component|deploy|stack)\.(?:hcl|json)$/;
const UNIT_FILE = /^terragrunt(?:\.stack)?\.hcl(?:\.json)?$/;

export const CONFIG_FILE = '.tfwalk.hcl';

export function isVariableFile(name: string): boolean {
  return VARIABLE_FILE.test(name);
}

export function isLoadedByName(name: string): boolean {
  return LOADED_BY_NAME.test(name);
}

/** Of Terraform Stacks, which are not Terragrunt's stacks. */
export function isStacksFile(name: string): boolean {
  return STACKS_FILE.test(name);
}

export function isUnitFile(name: string): boolean {
  return UNIT_FILE.test(name);
}

export function holdsConfiguration(files: FileSystem, directory: string): boolean {
  return entriesOf(files, directory).some(({ name, kind }) => kind !== 'directory' && isConfigurationFile(name));
}

/** `prod` for `prod.tfvars.json` and for `prod.auto.tfvars`. */
export function stemOf(name: string): string {
  return name.replace(VARIABLE_FILE, '').replace(/\.auto$/, '');
}

/** Where a pipeline, or the instructions for one, may set variables. */
export const PIPELINE_FOLDERS = ['.', '.github/workflows', '.circleci', 'scripts'];

export function isPipelineFile(name: string): boolean {
  return /\.(?:ya?ml|sh|toml)$|^(?:\.env|Makefile|Jenkinsfile|[Jj]ustfile|README)/.test(name);
}
