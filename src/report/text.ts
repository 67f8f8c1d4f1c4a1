import { styleText } from 'node:util';
import { isError } from '../diagnostics/index.js';
import type { Finding, RunReport } from '../findings/index.js';
import { describeCoverage, hasCoverageToTell, summarizeCoverage } from './coverage.js';
import {
  deservesAttention,
  distinctFindings,
  distinctUnchecked,
  distinctUpgrades,
  foldedFindings,
  type DistinctFinding,
} from './distinct.js';
import { excerptOf, linesToAdd } from './excerpt.js';
import { plainVoice, printable, withoutRunnerCommands } from './plain-text.js';
import { predictionParagraphs } from './prediction/text.js';
import { testLines } from './tests.js';
import { verdictOf } from './verdict.js';
import type { Pen } from './voice.js';
import { describeProtection, describeSkipped, describeUpgrade, remarksOn, titleLine } from './wording.js';

interface TextOptions {
  readonly colour: boolean;
  /** File names are given relative to it. */
  readonly workingDirectory: string;
}

/** Past this many folders, the lines on how each was checked give way to totals. */
const MOST_COVERAGE_LINES = 15;

/** The report for a terminal or a log. */
export function renderText(report: RunReport, { colour, workingDirectory }: TextOptions): string {
  const pen: Pen = {
    ...plainVoice(workingDirectory),
    paint: (style, text) => (colour ? styleText(style, text, { validateStream: false }) : text),
  };
  const findings = distinctFindings(report);
  const paragraphs = [
    ...predictionParagraphs(report, pen),
    ...findings.filter(deservesAttention).map((finding) => findingLines(finding, report, pen)),
    ...[...foldedFindings(findings)].map(([title, folded]) => foldedLines(title, folded, pen)),
    coverageLines(report, pen),
    titled(pen.paint('bold', 'Tests:'), testLines(report, pen, workingDirectory)),
    uncheckedLines(report, pen),
    upgradeLines(report, pen),
    [...report.notes, ...describeSkipped(report)].map((note) => `Note: ${pen.text(note)}`),
    describeProtection(report).map((line) => pen.paint('dim', line)),
    [pen.paint(['bold', report.failureReason ? 'red' : 'green'], `${verdictOf(report)}.`)],
  ];
  const text = paragraphs.flatMap((lines) => (lines.length > 0 ? [`${lines.join('\n')}\n`] : [])).join('\n');
  return withoutRunnerCommands(text);
}

/** The findings alone, with no colour. */
export function renderFindings(report: RunReport, workingDirectory: string): string {
  const pen: Pen = { ...plainVoice(workingDirectory), paint: (_, text) => text };
  return distinctFindings(report)
    .map((finding) => `${findingLines(finding, report, pen).join('\n')}\n`)
    .join('\n');
}

function coverageLines({ roots }: RunReport, pen: Pen): string[] {
  const telling = roots.filter(hasCoverageToTell);
  const lines =
    telling.length > MOST_COVERAGE_LINES
      ? summarizeCoverage(roots, pen)
      : telling.map((root) => `${pen.name(root.root)}: ${describeCoverage(root, pen)}`);
  const items = lines.map((line) => `  - ${line}`);
  return titled(pen.paint('bold', 'Checked:'), items);
}

function findingLines(finding: DistinctFinding, report: RunReport, pen: Pen): string[] {
  const { location, snippet } = finding;
  const tone = isError(finding) ? 'red' : 'yellow';
  const excerpt = excerptOf(snippet);
  const gutterWidth = String(excerpt.at(-1)?.number ?? '').length + 1;
  const row = (text: string, label = '', rule = '│'): string =>
    `${pen.paint('dim', `${label.padStart(gutterWidth)} ${rule}`)} ${text}`.trimEnd();
  const title = pen.paint(['bold', tone], isError(finding) ? 'Error:' : 'Warning:');
  const context = snippet.context === undefined ? '' : `, in ${pen.text(snippet.context)}`;
  const detail = finding.detail === '' ? [] : printable(finding.detail).split('\n');
  return [
    `${title} ${pen.paint('bold', pen.text(titleLine(finding.summary)))} ${pen.paint('dim', `[${finding.code}]`)}`,
    row(`${pen.paint('cyan', `${pen.place(location)}:${location.start.column}`)}${context}`, '', '┌'),
    ...excerpt.flatMap(({ number, text, underline }) => [
      row(text, String(number ?? '')),
      ...(underline === '' ? [] : [row(pen.paint(tone, underline))]),
    ]),
    ...detail.map((line) => row(line)),
    ...remarksOn(finding, report, pen).map((remark) => row(remark, '', '=')),
    ...linesToAdd(finding).map((line) => row(pen.paint('green', line))),
  ];
}

function oneLine(finding: Finding, pen: Pen): string {
  return `${pen.place(finding.location)}: ${finding.severity}: ${pen.text(titleLine(finding.summary))} [${finding.code}]`;
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [title, ...lines];
}

function foldedLines(title: string, findings: readonly Finding[], pen: Pen): string[] {
  return [`${title}:`, ...findings.map((finding) => `  - ${oneLine(finding, pen)}`)].map((line) =>
    pen.paint('dim', line),
  );
}

function uncheckedLines(report: RunReport, pen: Pen): string[] {
  const lines = distinctUnchecked(report).map(
    ({ what, reason, location }) => `  - ${pen.name(what)} (${pen.place(location)}): ${pen.text(reason)}`,
  );
  return titled(pen.paint(['bold', 'yellow'], 'Not checked:'), lines);
}

function upgradeLines(report: RunReport, pen: Pen): string[] {
  const lines = distinctUpgrades(report).flatMap((upgrade) => [
    `  - ${describeUpgrade(upgrade, pen)}`,
    ...upgrade.findings.flatMap((finding) => [
      `    - ${oneLine(finding, pen)}`,
      `      ${pen.paint('dim', '│')} ${pen.text(finding.detail)}`,
    ]),
  ]);
  return titled(pen.paint('bold', 'Upgrade previews, which never fail the run:'), lines);
}
