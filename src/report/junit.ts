import { counted, groupBy, isError } from '../diagnostics/index.js';
import { shownPath, type Finding, type Location, type RunReport, type TestResult } from '../findings/index.js';
import { printable } from './plain-text.js';
import { testedFiles, type TestedFile } from './tests.js';
import { renderFindings } from './text.js';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** The runs of test files in the shape of `terraform test -junit-xml`. A run that was not run is a skipped one. */
export function renderJunit(report: RunReport, workingDirectory: string): string {
  const suites = testedFiles(report).map((file) => suiteOf(file, report, workingDirectory));
  return `<?xml version="1.0" encoding="UTF-8"?><testsuites>\n${suites.join('')}</testsuites>\n`;
}

function suiteOf({ path, root, results }: TestedFile, report: RunReport, workingDirectory: string): string {
  const name = shownPath(workingDirectory, path);
  const count = (...statuses: TestResult['status'][]): number =>
    results.filter(({ status }) => statuses.includes(status)).length;
  const counts = {
    tests: results.length,
    skipped: count('skip', 'not-run'),
    failures: count('fail'),
    errors: count('error'),
  };
  const byPlace = groupBy(root.findings.filter(isError), ({ location }) => keyOf(location));
  const cases = results.map((result) => {
    const { run, timing, causes } = result;
    const findings = [...new Set(causes.flatMap((cause) => byPlace.get(keyOf(cause)) ?? []))];
    const text = renderFindings({ ...report, roots: [{ ...root, findings }] }, workingDirectory);
    const times = timing && {
      time: timing.duration / 1000,
      timestamp: new Date(timing.start).toISOString().replace(/\.\d+/, ''),
    };
    return `    <testcase${attributes({ name: run, classname: name, ...times })}>${outcomeOf(result, findings, text)}</testcase>\n`;
  });
  return `  <testsuite${attributes({ name, ...counts })}>\n${cases.join('')}  </testsuite>\n`;
}

function keyOf({ path, start }: Location): string {
  return `${path}:${start.byte}`;
}

function outcomeOf({ status, reason = '' }: TestResult, findings: readonly Finding[], text: string): string {
  const element = (name: string, message: string, content: string): string =>
    `\n      <${name}${attributes({ message })}>${escaped(content)}</${name}>\n    `;
  switch (status) {
    case 'pass':
      return '';
    case 'fail':
      return element(
        'failure',
        `${counted(findings.length, 'assertion')} failed, including: ${findings[0]?.detail ?? ''}`,
        text,
      );
    case 'error':
      return element('error', 'Encountered an error', text);
    case 'skip':
      return element('skipped', 'Testcase skipped due to a previous testcase error', reason);
    case 'not-run':
      return element('skipped', 'Testcase not run by tfwalk', reason);
  }
}

function attributes(values: Readonly<Record<string, string | number>>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(String(value)).replaceAll('\n', '&#xA;')}"`)
    .join('');
}

/** XML has no way to write most control characters, so they are spelled out. */
function escaped(text: string): string {
  return printable(text).replace(/[&<>"\uFFFE\uFFFF]/g, (character) => ENTITIES[character] ?? '\uFFFD');
}
