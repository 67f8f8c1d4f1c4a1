import { describe, expect, it } from 'vitest';
import { test } from '../../src/commands/index.js';
import type { RunReport } from '../../src/findings/index.js';
import { relativePath } from '../../src/host/index.js';
import type { Options } from '../../src/options/index.js';
import { readRecordings } from '../recorded/archive.js';
import { runLineOf } from '../recorded/lines.js';
import { Project } from '../support/project.js';

export function testProject({ directory, environment }: Project, options: Options = {}): Promise<RunReport> {
  return test({ workingDirectory: directory, environment, ...options });
}

/** Each run as it is recorded. One that was not run has its reason in place of lines. */
export function runLines(project: Project, { roots }: RunReport): string[] {
  return roots.flatMap(({ tests = [], findings }) =>
    tests.map(({ location, run, status, reason, causes }) => {
      const falseAt = findings
        .filter(({ summary }) => summary === 'Test assertion failed')
        .flatMap((finding) =>
          causes.filter(
            ({ path, start }) => path === finding.location.path && start.byte === finding.location.start.byte,
          ),
        )
        .map(({ start }) => start.line);
      const line = runLineOf(relativePath(project.directory, location.path), run, status, falseAt);
      return status === 'not-run' ? `${line}. ${reason}` : line;
    }),
  );
}

/** Holds `tfwalk test` to what the reference tools made of each run in a folder's archives. */
export function testRunRecordings(folder: URL, environment: Record<string, string> = {}): void {
  describe.each([
    ['terraform test', 'terraform'],
    ['tofu test', 'opentofu'],
  ] as const)('as %s', (command, dialect) => {
    it.each(readRecordings(folder).filter(({ verdicts }) => verdicts[command]))(
      '$name',
      async ({ files, verdicts }) => {
        const project = new Project(files);
        Object.assign(project.environment, environment);
        const report = await testProject(project, { dialect });
        expect(runLines(project, report)).toEqual(verdicts[command]);
        const allPass = verdicts[command]?.every((line) => line.endsWith(': pass'));
        expect(report.failureReason).toBe(allPass ? undefined : 'validate-failed');
      },
    );
  });
}
