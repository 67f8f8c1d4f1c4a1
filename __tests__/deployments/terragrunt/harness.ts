import type { Options } from '../../../src/options/index.js';
import { findingsOf, Project, type Files } from '../../support/project.js';

/** A module whose `size` must be a number below 10. */
export const APP = `variable "size" {
  type = number
  validation {
    condition     = var.size < 10
    error_message = "Too large."
  }
}
output "size" { value = var.size }
`;

export const SOURCE = 'terraform { source = "${get_repo_root()}/modules//app" }\n';
export const INCLUDE = 'include "root" { path = find_in_parent_folders("root.hcl") }\n';

export function generate(path: string, ...lines: string[]): string {
  return `generate "it" {\n  path = "${path}"\n  if_exists = "overwrite"\n  contents = <<-EOT\n${lines.map((line) => `    ${line}\n`).join('')}  EOT\n}\n`;
}

export function repository(files: Files): Project {
  return Project.committed({ 'modules/app/main.tf': APP, ...files });
}

/** Each finding of a search of the whole repository, as `live/a/terragrunt.hcl:3 Title`. */
export async function check(project: Project, options: Options = {}): Promise<string[]> {
  return project.brief(findingsOf(await project.validate({ recursive: true, ...options })));
}
