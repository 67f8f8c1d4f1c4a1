import type { Change, Finding } from '../../src/findings/index.js';
import type { Options } from '../../src/options/index.js';
import { findingsOf, Project, type Files } from '../support/project.js';

/** `replace a.b (because) from a.c`, and `unknown, at worst replace a.b`. */
export function describeChange({ action, atWorst, address, because, previousAddress }: Change): string {
  const cause = action === 'replace' && because.length > 0 ? ` (${because.join(', ')})` : '';
  const what = atWorst ? `${action}, at worst ${atWorst}` : action;
  return `${what} ${address}${cause}${previousAddress ? ` from ${previousAddress}` : ''}`;
}

export interface Compared {
  readonly project: Project;
  readonly changes: string[];
  readonly findings: Finding[];
}

/** Commits `base`, writes `head` over it, and compares the two. Text alone is that of `main.tf`. */
export function compare(base: string | Files, head: string | Files, options: Options = {}): Promise<Compared> {
  const project = Project.committed(asFiles(base));
  project.write(asFiles(head));
  return compareAgain(project, options);
}

export async function compareAgain(project: Project, options: Options = {}): Promise<Compared> {
  const report = await project.validate({ compare: 'HEAD', ...options });
  const changes = report.roots.flatMap(({ changes = [] }) => changes.map(describeChange));
  return { project, changes, findings: findingsOf(report) };
}

function asFiles(given: string | Files): Files {
  return typeof given === 'string' ? { 'main.tf': given } : given;
}
