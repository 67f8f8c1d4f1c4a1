import { groupBy } from '../diagnostics/index.js';
import type { Location, RunReport } from '../findings/index.js';
import { distinctFindings, distinctUnchecked, type DistinctFinding } from './distinct.js';
import { lastLine, repositoryPath } from './places.js';
import { plainVoice, printable } from './plain-text.js';
import { remarksOn, titleLine } from './wording.js';

/** A finding as GitHub shows it beside a line, through a check run or a workflow command. */
export interface Annotation {
  readonly level: 'error' | 'warning' | 'notice';
  /** The base has its finding too. */
  readonly isOld?: boolean | undefined;
  readonly title: string;
  /** Plain text. */
  readonly message: string;
  /** The place as a log line names it. */
  readonly label: string;
  /** Undefined when the place is in no file of the repository. */
  readonly span: Span | undefined;
}

/** Lines of a file, named from the top of the repository. Both ends are inclusive. */
export interface Span {
  readonly path: string;
  readonly startLine: number;
  readonly endLine: number;
  /** GitHub takes columns only within one line. */
  readonly columns?: { readonly start: number; readonly end: number };
}

export function spanOf(location: Location, repositoryDirectory: string): Span | undefined {
  const path = repositoryPath(repositoryDirectory, location.path);
  if (path === undefined) return undefined;
  const { start, end } = location;
  const columns = { start: start.column, end: Math.max(start.column, end.column - 1) };
  return { path, startLine: start.line, endLine: lastLine(location), ...(start.line === end.line && { columns }) };
}

/** A finding's detail and the remarks on it, as plain text. */
export function plainMessage(finding: DistinctFinding, report: RunReport): string {
  const remarks = remarksOn(finding, report, plainVoice(report.repositoryDirectory));
  return [printable(finding.detail || finding.summary), ...remarks].join('\n');
}

/** In the order of the findings. What does not count against the run, being in the baseline or left out by choice, is a notice. */
export function annotationsOf(report: RunReport): Annotation[] {
  const voice = plainVoice(report.repositoryDirectory);
  const at = (location: Location): Pick<Annotation, 'label' | 'span'> => ({
    label: voice.place(location),
    span: spanOf(location, report.repositoryDirectory),
  });
  const findings = distinctFindings(report);
  const ofFindings = oncePerCause(findings)
    .flatMap(atBothEnds)
    .map((finding): Annotation => ({
      level: finding.inBaseline ? 'notice' : finding.severity,
      isOld: finding.isOld,
      title: `${finding.inBaseline ? 'Already in the baseline: ' : ''}${voice.text(titleLine(finding.summary))} [${finding.code}]`,
      message:
        (finding.causedAt ? `This change causes a problem at ${voice.place(finding.location)}.\n` : '') +
        plainMessage(finding, report),
      ...at(finding.causedAt ?? finding.location),
    }));
  // Most of what goes unchecked has a finding of its own on the same line.
  const annotated = new Set(findings.map(({ location }) => voice.place(location)));
  const leftOut = distinctUnchecked(report)
    .filter(({ location }) => !annotated.has(voice.place(location)))
    .map(({ what, reason, location }): Annotation => ({
      level: 'notice',
      title: `Not checked: ${voice.name(what)}`,
      message: printable(reason),
      ...at(location),
    }));
  return [...ofFindings, ...leftOut];
}

/** A test's failure is looked for on its assertion, which the diff may not show. So it stands there and on its cause. */
function atBothEnds(finding: DistinctFinding): DistinctFinding[] {
  return finding.stage === 'test' && finding.causedAt ? [{ ...finding, causedAt: undefined }, finding] : [finding];
}

/** What a change does is told once for each line that causes it. The first finding there is the gravest, and takes in the others' words. */
function oncePerCause(findings: readonly DistinctFinding[]): DistinctFinding[] {
  const byCause = groupBy(findings, (finding) => {
    const { path, start } = finding.causedAt ?? finding.location;
    return finding.stage === 'change' && !finding.inBaseline ? `${path} ${start.line}` : finding;
  });
  return [...byCause.values()].flatMap((alike) => {
    const [first] = alike;
    return first ? { ...first, detail: [...new Set(alike.map(({ detail }) => detail))].join('\n') } : [];
  });
}
