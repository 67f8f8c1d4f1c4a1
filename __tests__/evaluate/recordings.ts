import { relative } from 'node:path';
import { expect, it } from 'vitest';
import type { Options } from '../../src/options/index.js';
import { readRecordings, type Recording } from '../recorded/archive.js';
import { lineOf, RECORDED_VERSIONS } from '../recorded/lines.js';
import { expectVerdict } from '../recorded/verdict.js';
import { Project } from '../support/project.js';

const AS_VALIDATE = { planChecks: false };
/** The plans were recorded on an empty state. */
const AS_PLAN = { requireVars: true, emptyState: true, workspace: 'default' };
const RUNS = [
  { command: 'terraform validate', dialect: 'terraform', options: AS_VALIDATE },
  { command: 'terraform validate -query', dialect: 'terraform', options: {} },
  { command: 'tofu validate', dialect: 'opentofu', options: AS_VALIDATE },
  { command: 'terraform plan', dialect: 'terraform', options: AS_PLAN },
] as const;

/** Holds tfwalk to each verdict in a folder of archives. All the cases are roots of one run, so that a plugin starts once. */
export function testRecordings(folder: URL, environment: Record<string, string> = {}): void {
  const recordings = readRecordings(folder);
  for (const { command, dialect, options } of RUNS) {
    const rows = recordings.filter(({ verdicts }) => verdicts[command]);
    const all = { ...options, dialect, terraformVersion: RECORDED_VERSIONS[dialect] };
    let run: Promise<Map<string, string[]>> | undefined;
    for (const { name, verdicts } of rows) {
      it(`agrees with ${command} on ${name}`, { timeout: 180_000 }, async () => {
        const findings = await (run ??= findingsByRoot(rows, all, environment));
        expectVerdict(findings.get(name)!, verdicts[command]!);
      });
    }
  }
}

async function findingsByRoot(
  rows: readonly Recording[],
  options: Options,
  environment: Record<string, string>,
): Promise<Map<string, string[]>> {
  const project = new Project();
  Object.assign(project.environment, environment);
  for (const { name, files } of rows) {
    project.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`${name}/${path}`, text])));
  }
  const report = await project.validate({ ...options, paths: rows.map(({ name }) => name) });
  expect(report.roots).toHaveLength(rows.length);
  return new Map(
    report.roots.map(({ root, findings }) => [
      root,
      findings.map(({ severity, summary, location: { path, start } }) =>
        lineOf(severity, summary, { ...start, path: relative(project.path(root), path) }),
      ),
    ]),
  );
}
