import { findingsOf, Project, type Files } from '../support/project.js';

export const CONFIG = { '.tfwalk.hcl': 'policies = ["policies"]\n' };

export function policy(header: string, condition: string, more = '', message = 'No.'): string {
  return `${header} {\n  enforce {\n    condition     = ${condition}\n    error_message = "${message}"\n  }\n  ${more}\n}\n`;
}

/** Each finding as `error app/main.tf:3 Title`, and then each thing that was not checked. */
export async function outcomeOf(project: Project, options = {}): Promise<string[]> {
  const report = await project.validate({ recursive: true, ...options });
  const findings = findingsOf(report).filter(({ inBaseline }) => !inBaseline);
  const unchecked = report.roots.flatMap((root) => root.unchecked.map(({ what }) => `unchecked ${what}`));
  return [...project.brief(findings).map((line, at) => `${findings[at].severity} ${line}`), ...new Set(unchecked)];
}

/** A repository with `base` on main, and `head` committed on a branch. */
export function changed(base: Files, head: Files): Project {
  const project = Project.committed(base);
  project.git('checkout', '--quiet', '-b', 'change');
  project.commit(head);
  return project;
}

export const PULL_REQUEST = { changedSince: 'main', compare: 'main' };
