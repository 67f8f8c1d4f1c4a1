import { shortened, type Diagnostic } from '../diagnostics/index.js';
import { headerAround } from '../hcl/index.js';
import type { Snippet } from './findings.js';
import { MOST_BESIDE, shownAround } from './lines.js';
import type { Censor } from './redaction/censor.js';

export function snippetOf({ subject, values = [] }: Diagnostic, censor: Censor): Snippet {
  const isHidden = censor.hides(subject.file);
  const lines = isHidden ? { ...subject, end: subject.start } : shownAround(subject);
  const within = (offset: number): number => Math.min(Math.max(offset, lines.start), lines.end);
  const { text, offsets } = censor.excerpt(lines, [within(subject.start), within(subject.end)]);
  const [highlightStart = 0, highlightEnd = 0] = offsets;
  const header = isHidden ? undefined : headerAround(subject);
  return {
    context: header && shortened(header, MOST_BESIDE),
    code: text,
    startLine: subject.file.lineAt(subject.start),
    highlightStart,
    highlightEnd,
    values: values.map(({ traversal, statement }) => ({
      traversal: shortened(censor.message(traversal), MOST_BESIDE),
      statement: censor.messageOnValues(statement),
    })),
  };
}
