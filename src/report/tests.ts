import { counted, groupBy } from '../diagnostics/index.js';
import { shownPath, type RootReport, type RunReport, type TestResult } from '../findings/index.js';
import { tableHead, tableRow } from './markdown-syntax.js';
import type { MarkdownSection } from './sections.js';
import { shortList, type Voice } from './voice.js';

const STATUS_WORDS: Readonly<Record<TestResult['status'], string>> = {
  pass: 'passed',
  fail: 'failed',
  error: 'ended in an error',
  skip: 'skipped',
  'not-run': 'not run',
};
const MOST_REASONS = 3;

/** The runs of one test file. */
export interface TestedFile {
  readonly path: string;
  readonly root: RootReport;
  readonly results: readonly TestResult[];
}

export function testedFiles({ roots }: RunReport): TestedFile[] {
  return roots.flatMap((root) =>
    Array.from(
      groupBy(root.tests ?? [], ({ location }) => location.path),
      ([path, results]) => ({ path, root, results }),
    ),
  );
}

/** `3 passed, 1 failed`. */
function countResults(results: readonly TestResult[]): string {
  const counts = groupBy(results, ({ status }) => status);
  return Object.entries(STATUS_WORDS)
    .flatMap(([status, words]) => {
      const { length } = counts.get(status as TestResult['status']) ?? [];
      return length > 0 ? [`${length} ${words}`] : [];
    })
    .join(', ');
}

/** The part of the verdict that tells of tests, if any were run. */
export function verdictOnTests({ roots }: RunReport): string[] {
  const results = roots.flatMap(({ tests = [] }) => tests);
  return results.length > 0 ? [`${counted(results.length, 'test run')}: ${countResults(results)}`] : [];
}

function hasFailed({ status }: TestResult): boolean {
  return status === 'fail' || status === 'error';
}

/** Which runs failed, and why others were not run. */
function remarksOnFile({ results }: TestedFile, voice: Voice): string[] {
  const names = (some: readonly TestResult[]): string =>
    shortList(
      some.map(({ run }) => run),
      voice.name,
      3,
    );
  const failed = results.filter(hasFailed);
  const reasons = [
    ...groupBy(
      results.filter(({ status }) => status === 'not-run'),
      ({ reason = '' }) => reason,
    ),
  ];
  const others = reasons.slice(MOST_REASONS).flatMap(([, some]) => some);
  return [
    ...(failed.length > 0 ? [`Failed: ${names(failed)}.`] : []),
    ...reasons.slice(0, MOST_REASONS).map(([reason, some]) => `Not run: ${names(some)}. ${voice.text(reason)}`),
    ...(others.length > 0 ? [`Not run, for reasons that the JSON report gives: ${names(others)}.`] : []),
  ];
}

/** One line for each file, with its remarks below it. */
export function testLines(report: RunReport, voice: Voice, directory: string): string[] {
  return testedFiles(report).flatMap((file) => [
    `  - ${voice.name(shownPath(directory, file.path))}: ${countResults(file.results)}`,
    ...remarksOnFile(file, voice).map((remark) => `    ${remark}`),
  ]);
}

export function testSection(report: RunReport, voice: Voice): MarkdownSection {
  const items = testedFiles(report).map((file) => {
    const { path, results } = file;
    const icon = results.some(hasFailed) ? '❌' : results.every(({ status }) => status === 'pass') ? '✅' : '⚠️';
    const name = voice.name(shownPath(report.repositoryDirectory, path));
    return tableRow([icon, name, [countResults(results), ...remarksOnFile(file, voice)].join('<br>')]);
  });
  return { head: `### Tests\n\n${tableHead(['', 'File', 'Runs'])}`, items };
}

/** For a workflow that leaves tests out which it could run. */
export function noteOnUnrunTests({ roots }: RunReport): string[] {
  const count = roots.reduce((sum, { runnableTests = 0 }) => sum + runnableTests, 0);
  if (count === 0) return [];
  return [
    `The test files here have ${counted(count, 'run')} that tfwalk can run with no credentials. To run them, add "checks: tests".`,
  ];
}
