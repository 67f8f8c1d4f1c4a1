import type { Finding, FindingFix } from '../findings/index.js';
import { codeBlock, inlineCode, markdownText } from '../report/index.js';
import { digestOf } from './markers.js';

/** A fix as GitHub offers it: whole lines, and the whole lines that replace them. */
export interface Suggestion {
  /** The same on every run that would offer the same change. */
  readonly key: string;
  /** From the top of the repository. */
  readonly path: string;
  readonly startLine: number;
  readonly originalLines: readonly string[];
  /** Markdown. */
  readonly body: string;
}

const LINE_FEED = 0x0a;
/** A body that GitHub refuses would take the whole review with it. */
const LONGEST_BODY = 20_000;

/** `content` is the file at `path`, as it was validated. */
export function suggestionOf(finding: Finding, path: string, content: Buffer): Suggestion | undefined {
  const { fix, location, snippet } = finding;
  if (!fix?.edits.every((edit) => edit.location.path === location.path && !edit.besideSecret)) return undefined;
  const edits = fix.edits.toSorted((a, b) => a.location.start.byte - b.location.start.byte);
  const [first, last] = [edits.at(0), edits.at(-1)];
  if (first === undefined || last === undefined) return undefined;

  const start = content.subarray(0, first.location.start.byte).lastIndexOf(LINE_FEED) + 1;
  const lineEnd = content.indexOf(LINE_FEED, last.location.end.byte);
  const end = lineEnd < 0 ? content.length : lineEnd;
  const kept = textAround(edits, content, start, end);
  // Sensitive values are blanked out of the snippet, so text that it does not show is not ours to repeat.
  if (kept.some((text) => /[\p{L}\p{N}"]/u.test(text) && !withLineFeeds(snippet.code).includes(text))) return undefined;

  const replacement = kept.map((text, index) => text + withLineFeeds(edits[index]?.text ?? '')).join('');
  const body = [
    `**${markdownText(finding.summary)}** · ${inlineCode(finding.code)}`,
    markdownText(fix.description),
    codeBlock('suggestion', replacement),
  ].join('\n\n');
  if (body.length > LONGEST_BODY) return undefined;
  return {
    key: digestOf([finding.fingerprint, replacement]),
    path,
    startLine: first.location.start.line,
    originalLines: withLineFeeds(content.toString('utf8', start, end)).split('\n'),
    body,
  };
}

/** The text before each edit, and after the last, between two byte offsets. */
function textAround(edits: FindingFix['edits'], content: Buffer, start: number, end: number): string[] {
  const starts = [start, ...edits.map(({ location }) => location.end.byte)];
  return starts.map((from, index) =>
    withLineFeeds(content.toString('utf8', from, edits[index]?.location.start.byte ?? end)),
  );
}

function withLineFeeds(text: string): string {
  return text.replace(/\r(?=\n|$)/g, '');
}
