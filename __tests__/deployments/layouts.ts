import type { RunReport } from '../../src/findings/index.js';
import { relativePath } from '../../src/host/index.js';
import type { Project } from '../support/project.js';

export const BACKEND = 'terraform {\n  backend "s3" {}\n}\n';

/** A root that declares these variables. One that ends in `?` has a default. */
export function rootWith(...names: string[]): string {
  const blocks = names.map((name) =>
    name.endsWith('?') ? `variable "${name.slice(0, -1)}" { default = "x" }\n` : `variable "${name}" {}\n`,
  );
  return `${blocks.join('')}resource "terraform_data" "a" {}\n`;
}

/** A variable file that sets these variables. */
export function sets(...names: string[]): string {
  return names.map((name) => `${name} = "v"\n`).join('');
}

export function call(source: string, more = ''): string {
  return `module "m" {\n  source = "${source}"\n${more}}\n`;
}

/** Each finding as `error app/main.tf:3 invalid-index`. */
export function found(project: Project, { roots }: RunReport): string[] {
  return roots
    .flatMap(({ findings }) => findings)
    .map(
      ({ severity, code, location }) =>
        `${severity} ${relativePath(project.directory, location.path)}:${location.start.line} ${code}`,
    );
}

/** Each deployment as `root name @workspace: files`, with the files from the top. */
export function deployed(project: Project, { roots }: RunReport): string[] {
  return roots.flatMap(({ root, deployments }) =>
    deployments.map(({ name, workspace, varFiles }) => {
      const files = varFiles.map((path) => ` ${relativePath(project.directory, path)}`).join('');
      return `${root} ${name}${workspace === undefined ? '' : ` @${workspace}`}:${files}`;
    }),
  );
}

export function notChecked({ roots }: RunReport): string[] {
  return roots.flatMap(({ unchecked }) => unchecked.map(({ what }) => what));
}
