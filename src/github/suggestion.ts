import { textOf, type Range } from '../diagnostics/index.js';
import type { Finding, FindingEdit, FindingFix } from '../findings/index.js';
import { parseFile } from '../hcl/index.js';
import { codeBlock, inlineCode, markdownText } from '../report/index.js';
import { digestOf } from './markers.js';

/** A fix as GitHub offers it: whole lines, and the whole lines that replace them. */
export interface Suggestion {
  /** The same on every run that would offer the same change. Of several with one key, one is enough. */
  readonly key: string;
  /** From the top of the repository. */
  readonly path: string;
  readonly startLine: number;
  readonly originalLines: readonly string[];
  /** Markdown. */
  readonly body: string;
}

export type FixableFinding = Finding & { readonly fix: FindingFix };

/** A file as it was validated. */
export interface FileContent {
  /** From the top of the repository. */
  readonly path: string;
  readonly content: Buffer;
}

const LINE_FEED = 0x0a;
/** A body that GitHub refuses would take the whole review with it. */
const LONGEST_BODY = 20_000;

/** One suggestion for each run of lines that a fix changes. None if it needs several that are no good apart. */
export function suggestionsOf(finding: FixableFinding, file: FileContent): Suggestion[] {
  const runs = runsOf(finding.fix.edits);
  if (runs.length > 1 && finding.fix.shape !== 'separate-edits') return [];
  return runs
    .filter((edits) => !edits.some(({ besideSecret }) => besideSecret))
    .flatMap((edits) => replacing(finding, edits, file));
}

/** For a fix that adds top-level blocks: a suggestion at each place between the blocks of a file. */
export function placementsOf(finding: FixableFinding, { path, content }: FileContent): Suggestion[] {
  const added = withLineFeeds(finding.fix.edits[0]?.text ?? '').trim();
  const { body } = parseFile(path, content, []);
  const blocks = body.kind === 'native' ? body.blocks : [];
  const key = digestOf([finding.fingerprint, added]);
  /** Only a line that holds nothing else is repeated, since anything else may be a secret. */
  const on = ({ file, end }: Range, alone: string, replace: (line: string) => string): Suggestion[] => {
    const startLine = file.lineAt(end - 1);
    const line = file.lineText(startLine);
    if (line.trim() !== alone) return [];
    return withBody(finding, replace(line), { key, path, startLine, originalLines: [line] });
  };
  return blocks.flatMap(({ range, header }) => [
    ...on(header, `${textOf(header)} {`, (line) => `${added}\n\n${line}`),
    ...on(range, '}', (line) => `${line}\n\n${added}`),
  ]);
}

/** The edits in order, grouped with those on the same line or the next. */
function runsOf(edits: readonly FindingEdit[]): FindingEdit[][] {
  const runs: FindingEdit[][] = [];
  for (const edit of edits.toSorted((a, b) => a.location.start.byte - b.location.start.byte)) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    if (run && last && edit.location.start.line <= last.location.end.line + 1) run.push(edit);
    else runs.push([edit]);
  }
  return runs;
}

function replacing(
  finding: FixableFinding,
  edits: readonly FindingEdit[],
  { path, content }: FileContent,
): Suggestion[] {
  const [first, last] = [edits.at(0), edits.at(-1)];
  if (first === undefined || last === undefined) return [];
  const start = content.subarray(0, first.location.start.byte).lastIndexOf(LINE_FEED) + 1;
  const lastEnd = last.location.end;
  // An edit of whole lines leaves the next line alone.
  const endsWithLine = lastEnd.column === 1 && lastEnd.line > last.location.start.line && last.text.endsWith('\n');
  const lineEnd = content.indexOf(LINE_FEED, lastEnd.byte - (endsWithLine ? 1 : 0));
  const end = lineEnd < 0 ? content.length : lineEnd;
  const textBetween = (from: number, to: number): string => content.toString('utf8', from, to);
  const starts = [start, ...edits.map(({ location }) => location.end.byte)];
  const pieces = starts.map(
    (from, at) => textBetween(from, edits[at]?.location.start.byte ?? end) + (edits[at]?.text ?? ''),
  );
  const replacement = withLineFeeds(pieces.join('')).slice(0, endsWithLine ? -1 : undefined);
  return withBody(finding, replacement, {
    key: digestOf([finding.fingerprint, replacement]),
    path,
    startLine: first.location.start.line,
    originalLines: withLineFeeds(textBetween(start, end)).split('\n'),
  });
}

function withBody(
  { summary, code, fix }: FixableFinding,
  replacement: string,
  place: Omit<Suggestion, 'body'>,
): Suggestion[] {
  const body = [
    `**${markdownText(summary)}** · ${inlineCode(code)}`,
    markdownText(fix.description),
    codeBlock('suggestion', replacement),
  ].join('\n\n');
  return body.length > LONGEST_BODY ? [] : [{ ...place, body }];
}

function withLineFeeds(text: string): string {
  return text.replace(/\r(?=\n|$)/g, '');
}
