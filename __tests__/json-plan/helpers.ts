import { readdirSync } from 'node:fs';
import { Project, type Files } from '../support/project.js';

export const OUT = '../plans';

/** The text of each file that is in the folder of plans, by its name. */
export function writtenPlans(project: Project, folder = OUT): Record<string, string> {
  return Object.fromEntries(readdirSync(project.path(folder)).map((name) => [name, project.read(`${folder}/${name}`)]));
}

/** Runs `tfwalk plan`, which must leave one plan. */
export async function planOf(project: Project, ...args: string[]) {
  const { exitCode, stdout, stderr } = await project.cli(['plan', '--out', OUT, ...args]);
  const [text, ...others] = Object.values(writtenPlans(project));
  if (text === undefined || others.length > 0) throw new Error(`Not one plan:\n${stdout}${stderr}`);
  return { exitCode, text, plan: JSON.parse(text) };
}

/** A repository with `base` committed, and `head` laid over it. */
export function changed(base: Files, head: Files): Project {
  const project = Project.committed(base);
  project.write(head);
  return project;
}

/** Each change as `address actions`, with a question mark if it is not sure. */
export function actionsIn(plan): string[] {
  return plan.resource_changes.map(
    ({ address, change, tfwalk }) => `${address} ${change.actions.join('+')}${tfwalk.sure ? '' : '?'}`,
  );
}

export function changeAt(plan, address: string) {
  return plan.resource_changes.find((each) => each.address === address);
}
