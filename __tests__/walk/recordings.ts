import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, it } from 'vitest';
import type { Finding } from '../../src/findings/index.js';
import type { Options } from '../../src/options/index.js';
import { NO_PLACE, RECORDED_VERSIONS, type Recording } from '../config/recordings.js';
import { Project } from '../support/project.js';

/** A verdict is left out where the tool gives none, or where tfwalk is known to differ. */
export interface WalkRecording extends Recording {
  /** Of `terraform plan` on an empty state. */
  readonly plan?: readonly string[];
}

const AS_VALIDATE = { planChecks: false };
const AS_PLAN = { requireVars: true, emptyState: true, workspace: 'default' };
const VERDICTS = [
  { verdict: 'terraform', dialect: 'terraform', options: AS_VALIDATE },
  { verdict: 'opentofu', dialect: 'opentofu', options: AS_VALIDATE },
  { verdict: 'plan', dialect: 'terraform', options: AS_PLAN },
] as const;

/** Holds tfwalk to each verdict in a file. All the cases are roots of one run, so that a plugin starts once. */
export function testRecordings(url: URL, environment: Record<string, string> = {}): void {
  const lines = readFileSync(url, 'utf8').trimEnd().split('\n');
  const recordings = lines.map((line) => JSON.parse(line) as WalkRecording);
  for (const { verdict, dialect, options } of VERDICTS) {
    const rows = recordings.flatMap(({ name, files, [verdict]: wanted }) => (wanted ? [{ name, files, wanted }] : []));
    const all = { ...options, dialect, terraformVersion: RECORDED_VERSIONS[dialect] };
    let run: Promise<Map<string, string[]>> | undefined;
    it.each(rows)(`agrees with the ${verdict} verdict on $name`, { timeout: 180_000 }, async ({ name, wanted }) => {
      const got = (await (run ??= problemsByRoot(rows, all, environment))).get(name) ?? [];
      const withoutPlaces = got.map((problem) => titleOnly(problem.replace(/^\S+/, NO_PLACE)));
      // The reference tools stop at the first stage that fails, so an invalid configuration may get more errors here.
      expect([...got, ...withoutPlaces]).toEqual(expect.arrayContaining(wanted.map(titleOnly)));
      expect(got.some(isError)).toBe(wanted.some(isError));
    });
  }
}

function isError(problem: string): boolean {
  return !problem.includes(' warning: ');
}

/** What has no place, such as a cycle, is compared up to the colon after its title. */
function titleOnly(problem: string): string {
  return problem.startsWith(`${NO_PLACE} `) ? problem.replace(/(?<! warning)[:\n].*/s, '') : problem;
}

async function problemsByRoot(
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
    report.roots.map(({ root, findings, echoes = [] }) => [
      root,
      [...findings, ...echoes].map((each) => brief(each, project.path(root))),
    ]),
  );
}

function brief({ severity, summary, location: { path, start } }: Finding, root: string): string {
  return `${relative(root, path)}:${start.line}:${start.column} ${severity === 'warning' ? 'warning: ' : ''}${summary}`;
}
