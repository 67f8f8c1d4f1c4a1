import type { Options } from '../../src/options/index.js';
import { findingsOf, Project, type Files } from '../support/project.js';

/** Validates some files, and gives each finding and each related place as one line. */
export async function check(files: Files, options: Options = {}, environment: Record<string, string> = {}) {
  const project = new Project(files);
  Object.assign(project.environment, environment);
  const report = await project.validate(options);
  const findings = findingsOf(report);
  const lines = findings.map((finding) => `${finding.severity} ${project.brief([finding])[0]}`);
  const related = findings.flatMap((finding) =>
    project.brief((finding.related ?? []).map(({ location, message }) => ({ ...finding, location, summary: message }))),
  );
  return { report, findings, lines, related, unchecked: report.roots.flatMap(({ unchecked }) => unchecked) };
}
