import { absolutePath, entriesOf, nameOf, parentOf, type FileSystem } from '../../host/index.js';

export const STACK_FILE = 'terragrunt.stack.hcl';
export const VALUES_FILE = 'terragrunt.values.hcl';
export const UNIT_AUTOINCLUDE_FILE = 'terragrunt.autoinclude.hcl';
export const STACK_AUTOINCLUDE_FILE = 'terragrunt.autoinclude.stack.hcl';
export const STACK_FOLDER = '.terragrunt-stack';
/** Terragrunt prefers the first. */
export const UNIT_FILES = ['terragrunt.hcl.json', 'terragrunt.hcl'];

export function isStackFile(path: string): boolean {
  return [STACK_FILE, STACK_AUTOINCLUDE_FILE].includes(nameOf(path));
}

/** The path of a folder's `terragrunt.hcl`, if it has one. */
export function unitFileIn(files: FileSystem, directory: string): string | undefined {
  return UNIT_FILES.map((name) => absolutePath(directory, name)).find((path) => files.kindOf(path) === 'file');
}

export function hasStackFile(files: FileSystem, directory: string): boolean {
  return files.kindOf(absolutePath(directory, STACK_FILE)) === 'file';
}

/** The names of the folders beside one that is missing, for "did you mean". */
export function foldersBeside(files: FileSystem, directory: string): string[] {
  return entriesOf(files, parentOf(directory)).flatMap(({ name, kind }) => (kind === 'directory' ? name : []));
}
