import { counted, isError } from '../diagnostics/index.js';
import type { Finding, Location, RunReport } from '../findings/index.js';
import { spanOf } from './annotations.js';
import {
  deservesAttention,
  distinctFindings,
  distinctUnchecked,
  distinctUpgrades,
  foldedFindings,
  type DistinctFinding,
} from './distinct.js';
import { excerptOf, linesToAdd } from './excerpt.js';
import { rootSections } from './markdown-roots.js';
import { codeBlock, cycleDiagram, inlineCode, markdownText, tableHead, tableRow } from './markdown-syntax.js';
import { encodePath, fileAndLine } from './places.js';
import { predictionSections } from './prediction/markdown.js';
import { fitSections, type MarkdownSection } from './sections.js';
import { testSection } from './tests.js';
import { needsCare, verdictOf } from './verdict.js';
import type { Voice } from './voice.js';
import {
  countFindings,
  describeProtection,
  describeSkipped,
  describeUpgrade,
  remarksOn,
  titleLine,
} from './wording.js';

interface MarkdownOptions {
  /** What the heading calls the check. */
  readonly title?: string;
  /** Such as `https://github.com/OWNER/REPO/blob/COMMIT`. With it, places are links. */
  readonly filesUrl?: string;
  /** The size that the document must stay within, in UTF-8. What does not fit is counted. */
  readonly mostBytes?: number;
}

/** Past this many, a reader is better served by a table than by more excerpts. */
const MOST_IN_FULL = 10;
const MOST_IN_FULL_PER_CODE = 3;
/** GitHub refuses to draw a diagram with more edges. */
const LONGEST_DRAWN_CYCLE = 200;
/** Their details have one item a line. Any other detail is put on one line, since it may be a user's text. */
const CODES_THAT_LIST = new Set(['needs-approval', 'check-switched-off']);

/** The report for a job summary, a check run, a comment or an issue. */
export function renderMarkdown(report: RunReport, options: MarkdownOptions = {}): string {
  const voice = markdownVoice(report, options.filesUrl);
  const findings = distinctFindings(report);
  const heading = `## ${iconOf(report)} ${markdownText(options.title ?? 'tfwalk')}: ${verdictOf(report)}\n\n`;
  const sections = [
    ...predictionSections(report, voice),
    { head: '', items: [...report.notes, ...describeSkipped(report)].map((note) => `> ${voice.text(note)}\n`) },
    ...findingSections(findings, report, voice),
    testSection(report, voice),
    uncheckedSection(report, voice),
    upgradeSection(report, voice),
    ...foldedSections(findings, report, voice),
    ...rootSections(report, voice),
    { head: '', items: describeProtection(report) },
  ];
  const room = (options.mostBytes ?? Infinity) - Buffer.byteLength(heading);
  return `${(heading + fitSections(sections, room)).trimEnd()}\n`;
}

function markdownVoice({ repositoryDirectory }: RunReport, filesUrl: string | undefined): Voice {
  const place = (location: Location): string => {
    const label = inlineCode(fileAndLine(repositoryDirectory, location));
    const span = spanOf(location, repositoryDirectory);
    if (filesUrl === undefined || span === undefined || location.deleted) return label;
    const lines = span.endLine > span.startLine ? `L${span.startLine}-L${span.endLine}` : `L${span.startLine}`;
    return `[${label}](${filesUrl}/${encodePath(span.path)}#${lines})`;
  };
  return { text: markdownText, name: inlineCode, place };
}

function iconOf(report: RunReport): string {
  if (report.failureReason !== undefined) return '❌';
  return needsCare(report) ? '⚠️' : '✅';
}

function severityIcon(finding: Finding): string {
  return isError(finding) ? '❌' : '⚠️';
}

function findingSections(findings: readonly DistinctFinding[], report: RunReport, voice: Voice): MarkdownSection[] {
  const fresh = findings.filter(deservesAttention);
  const inFull = chooseInFull(fresh);
  const rest = fresh.filter((finding) => !inFull.has(finding));
  return [
    { head: '', items: [...inFull].map((finding) => findingInFull(finding, report, voice)) },
    findingTable(`### ${counted(rest.length, 'more finding')}`, rest, report, voice),
  ];
}

/** The first few, with room left for other kinds of mistake; and every cycle, for its diagram. */
function chooseInFull(findings: readonly DistinctFinding[]): Set<DistinctFinding> {
  const chosen = new Set<DistinctFinding>();
  const hasRoomFor = ({ code }: Finding): boolean =>
    chosen.size < MOST_IN_FULL && [...chosen].filter((other) => other.code === code).length < MOST_IN_FULL_PER_CODE;
  for (const finding of findings) {
    if (finding.cycle !== undefined || hasRoomFor(finding)) chosen.add(finding);
  }
  return chosen;
}

function findingInFull(finding: DistinctFinding, report: RunReport, voice: Voice): string {
  const { cycle, snippet } = finding;
  const context = snippet.context === undefined ? '' : ` in ${voice.name(snippet.context)}`;
  const added = linesToAdd(finding);
  const detailLines = CODES_THAT_LIST.has(finding.code) ? finding.detail.split('\n') : [finding.detail];
  const paragraphs = [
    `#### ${severityIcon(finding)} ${voice.text(titleLine(finding.summary))}`,
    `${voice.place(finding.location)}${context} · ${voice.name(finding.code)}`,
    sourceOf(finding),
    detailLines.map(voice.text).join('<br>'),
    remarksOn(finding, report, voice)
      .map((remark) => `- ${remark}`)
      .join('\n'),
    added.length > 0 ? codeBlock('hcl', added.join('\n')) : '',
    cycle && cycle.length <= LONGEST_DRAWN_CYCLE ? cycleDiagram(cycle) : '',
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

function sourceOf({ snippet, location }: Finding): string {
  const lines = excerptOf(snippet);
  if (lines.length === 0) return '';
  if (location.deleted) return codeBlock('diff', lines.map(({ text }) => `- ${text}`).join('\n'));
  const underlined = lines.flatMap(({ text, underline }) => (underline === '' ? [text] : [text, underline]));
  return codeBlock('hcl', underlined.join('\n'));
}

function findingTable(
  title: string,
  findings: readonly DistinctFinding[],
  report: RunReport,
  voice: Voice,
): MarkdownSection {
  const items = findings.map((finding) =>
    tableRow([
      severityIcon(finding),
      voice.place(finding.location),
      [
        `**${voice.text(titleLine(finding.summary))}** · ${voice.name(finding.code)}`,
        voice.text(finding.detail),
        ...remarksOn(finding, report, voice),
      ].join('<br>'),
    ]),
  );
  return { head: `${title}\n\n${tableHead(['', 'Place', 'Problem'])}`, items };
}

function foldedSections(findings: readonly DistinctFinding[], report: RunReport, voice: Voice): MarkdownSection[] {
  return [...foldedFindings(findings)].map(([title, folded]) => ({
    ...findingTable(`<details><summary>${title}: ${countFindings(folded)}</summary>`, folded, report, voice),
    tail: '</details>',
  }));
}

function uncheckedSection(report: RunReport, voice: Voice): MarkdownSection {
  const items = distinctUnchecked(report).map(({ what, reason, location }) =>
    tableRow([voice.name(what), voice.place(location), voice.text(reason)]),
  );
  return { head: `### Not checked\n\n${tableHead(['What', 'Place', 'Why'])}`, items };
}

function upgradeSection(report: RunReport, voice: Voice): MarkdownSection {
  const items = distinctUpgrades(report).flatMap((upgrade) => [
    `- ${describeUpgrade(upgrade, voice)}`,
    ...upgrade.findings.map(
      ({ location, summary, detail }) =>
        `  - ${voice.place(location)}: **${voice.text(titleLine(summary))}**. ${voice.text(detail)}`,
    ),
  ]);
  return {
    head: '### Upgrade previews\n\nThese versions lie beyond the constraints, and never fail the run.\n',
    items,
  };
}
